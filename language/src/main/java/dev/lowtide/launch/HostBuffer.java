package dev.lowtide.launch;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * A buffer as a host program makes it: with a use that is allowed, and with an identity. The
 * arguments of a launch that have the same one point to the same memory.
 */
public final class HostBuffer implements Contents {
  private final Contents values;
  private final BufferUse use;

  public HostBuffer(Contents values, BufferUse use) {
    this.values = values;
    this.use = use;
  }

  /** The first argument that is the same memory as the one at {@code index}, if another is. */
  public static Optional<Integer> original(
      NavigableMap<Integer, ArgumentSpec> arguments, int index) {
    ArgumentSpec spec = arguments.get(index);
    if (spec == null || !(spec.contents() instanceof HostBuffer own)) {
      return Optional.empty();
    }
    return arguments.headMap(index).entrySet().stream()
        .filter(earlier -> own.equals(earlier.getValue().contents()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  public BufferUse use() {
    return use;
  }

  @Override
  public byte[] toBytes(ArrayType type) {
    return values.toBytes(type);
  }

  @Override
  public Argument toBuffer(ArrayType type) {
    return new Argument.Buffer(toBytes(type), use);
  }

  @Override
  public int headerBytes() {
    return values.headerBytes();
  }
}
