package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.ShaderPort;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ShaderArgument;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The objects behind a launch's inputs and ports. No pointer of the kernel's leads to them. */
final class Attachments {
  private static final long BASE = 1L << 60;
  private static final int ALIGNMENT = 1 << 16;
  private static final int EXPORT_BYTES = 16;

  private final Map<Integer, Memory> inputs = new HashMap<>();
  private final Map<ShaderPort, Memory> ports = new HashMap<>();

  /**
   * @param shared the objects of all threads, which gain the outputs
   * @param parameters gives the block with which a kernel's first constant buffer starts
   */
  Attachments(List<Argument> arguments, Map<Object, Memory> shared, Supplier<Memory> parameters) {
    for (int index = 0; index < arguments.size(); index++) {
      if (arguments.get(index) instanceof ShaderArgument.Input input) {
        inputs.put(index, memory("input " + index, Memory.Kind.CONSTANT, input.bytes()));
      } else if (arguments.get(index) instanceof ShaderArgument.Attached(var port, var buffer, _)) {
        String name = ShaderPort.describe(port.key());
        ports.put(
            port,
            port.isOutput()
                ? shared.computeIfAbsent(
                    buffer.bytes(), _ -> memory(name, Memory.Kind.BUFFER, buffer.bytes()))
                : port.number() == 0
                    ? overlaid(name, buffer.bytes(), parameters.get())
                    : memory(name, Memory.Kind.CONSTANT, buffer.bytes()));
      }
    }
  }

  Memory input(int parameter) {
    return requireNonNull(inputs.get(parameter));
  }

  /** An output that the launch lacks is thrown away, and a constant buffer is empty. */
  Memory port(ShaderPort port) {
    return ports.computeIfAbsent(
        port,
        _ ->
            memory(
                ShaderPort.describe(port.key()),
                Memory.Kind.GLOBAL,
                new byte[port.isOutput() ? EXPORT_BYTES : 0]));
  }

  private static Memory overlaid(String name, byte[] bytes, Memory start) {
    int size = start.bytes().length;
    Memory memory =
        memory(name, Memory.Kind.CONSTANT, Arrays.copyOf(bytes, Math.max(bytes.length, size)));
    memory.copyFrom(start, 0, 0, size);
    return memory;
  }

  static Memory memory(String name, Memory.Kind kind, byte[] bytes) {
    return new Memory(name, kind, bytes, BASE, ALIGNMENT);
  }
}
