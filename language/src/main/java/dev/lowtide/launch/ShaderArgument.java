package dev.lowtide.launch;

import dev.lowtide.base.Shader;
import dev.lowtide.base.ShaderPort;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a shader's launch has in place of a kernel's arguments: one for each parameter, and then the
 * rest. A kernel may have ports too. Work-items are numbered through each work-group, and then
 * through the groups.
 */
@SuppressWarnings("ArrayRecordComponent") // As for any argument.
public sealed interface ShaderArgument extends Argument {
  /** A parameter whose values lie {@code stride} bytes apart; with 0, all work-items share one. */
  record Input(byte[] bytes, int stride, List<Shader.Field> fields) implements ShaderArgument {}

  /** A parameter that is the address of a buffer or of local memory, or null. */
  record Pointer(Argument target, List<Shader.Field> fields) implements ShaderArgument {}

  /**
   * A constant buffer, or an output with an equal share for each work-item.
   *
   * @param fields the registers of a returned value
   */
  record Attached(ShaderPort port, Argument.Buffer buffer, List<Shader.Field> fields)
      implements ShaderArgument {}

  /** Which denormals are flushed, which the code of a graphics stage leaves to the driver. */
  record FloatMode(boolean flushSingle, boolean flushDouble) implements ShaderArgument {}

  /** The memory that a run may change through an argument of any kind, if there is such. */
  static Argument.@Nullable Buffer bufferOf(Argument argument) {
    return switch (argument) {
      case Argument.Buffer buffer -> buffer;
      case Pointer pointer -> bufferOf(pointer.target());
      case Attached attached when attached.port().isOutput() -> attached.buffer();
      default -> null;
    };
  }

  /** An argument of any kind, with that memory replaced. */
  static Argument withBuffer(Argument argument, UnaryOperator<Argument.Buffer> change) {
    return switch (argument) {
      case Argument.Buffer buffer -> change.apply(buffer);
      case Pointer(var target, var fields) -> new Pointer(withBuffer(target, change), fields);
      case Attached(var port, var buffer, var fields) when port.isOutput() ->
          new Attached(port, change.apply(buffer), fields);
      default -> argument;
    };
  }
}
