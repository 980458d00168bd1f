package dev.lowtide.polyglot;

import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.run.device.ByteOrders;
import dev.lowtide.run.device.CallerArray;
import dev.lowtide.run.device.DeviceMemory;
import dev.lowtide.run.device.Refusal;
import java.util.List;
import java.util.function.Consumer;

/** What {@code $buffer} gives: memory that stays on the device while anything refers to it. */
final class BufferObject extends Bytes {
  private final DeviceMemory memory;

  private BufferObject(DeviceMemory memory, LowtideContext context, SourceSection place) {
    super("a device buffer of " + memory.size() + " bytes", memory.segment());
    this.memory = memory;
    define("read", memory::readInto, context, place);
    define("write", memory::writeFrom, context, place);
  }

  /** From a size in bytes, or an array to copy. Errors are reported at {@code place}. */
  static BufferObject of(List<Object> arguments, LowtideContext context, SourceSection place) {
    InteropValues values = context.values();
    try {
      Object given = only(arguments);
      if (values.real(given).isPresent()) {
        long size =
            values
                .integer(given)
                .filter(number -> number.signum() >= 0 && number.bitLength() < Long.SIZE)
                .orElseThrow(
                    () -> new Refusal("must be a size in bytes, not " + values.describe(given)))
                .longValue();
        return new BufferObject(DeviceMemory.collected(size), context, place);
      }
      CallerArray array = arrayOf("$buffer", given, context);
      DeviceMemory memory = DeviceMemory.collected(array.size());
      memory.writeFrom(array);
      return new BufferObject(memory, context, place);
    } catch (Refusal e) {
      throw new LowtideException("the argument of $buffer " + e.getMessage(), place);
    }
  }

  DeviceMemory memory() {
    return memory;
  }

  /** A method that copies between the device and an array, and gives that array. */
  private void define(
      String name, Consumer<CallerArray> copy, LowtideContext context, SourceSection place) {
    put(
        name,
        new Procedure(
            name,
            arguments -> {
              try {
                copy.accept(arrayOf(name, only(arguments), context));
                return arguments.getFirst();
              } catch (Refusal e) {
                throw new LowtideException("the argument of " + name + " " + e.getMessage(), place);
              }
            }));
  }

  private static Object only(List<Object> arguments) {
    if (arguments.size() != 1) {
      throw new Refusal(arguments.isEmpty() ? "is missing" : "must be the only one");
    }
    return arguments.getFirst();
  }

  private static CallerArray arrayOf(String method, Object value, LowtideContext context) {
    InteropValues values = context.values();
    if (ByteOrders.isBig(values.asJava(value))) {
      context.warn(ByteOrders.warning("the argument of " + method));
    }
    return values
        .bytes(value)
        .orElseThrow(
            () ->
                new Refusal(
                    "must be a buffer or an array of a fixed type, such as a float[] or a Float32Array, not "
                        + values.describe(value)));
  }
}
