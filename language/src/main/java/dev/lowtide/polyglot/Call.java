package dev.lowtide.polyglot;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.Contents;
import dev.lowtide.launch.ScalarType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The arguments of one launch, with a copy of each of the caller's arrays. */
final class Call {
  @SuppressWarnings("ArrayRecordComponent") // The kernel changes the bytes in place.
  private record Copy(int argument, CallerArray array, byte[] bytes) {}

  private final SourceLocation location;
  private final LowtideContext context;
  private final List<ArgumentSpec> arguments = new ArrayList<>();
  private final List<Copy> copies = new ArrayList<>();
  private boolean repeatsAnArray;

  Call(SourceLocation location, LowtideContext context) {
    this.location = location;
    this.context = context;
  }

  void addValue(byte[] bytes) {
    add(ArgumentSpec.Kind.VALUE, ScalarType.UCHAR, bytes.length, _ -> bytes);
  }

  void addLocal(int size) {
    add(ArgumentSpec.Kind.LOCAL, ScalarType.UCHAR, size, Contents.ZEROS);
  }

  void addNull() {
    add(ArgumentSpec.Kind.NULL, ScalarType.UCHAR, 0, Contents.ZEROS);
  }

  /** An array that is passed twice is one buffer. */
  void addBuffer(CallerArray array, ScalarType element) {
    Optional<Copy> earlier =
        copies.stream().filter(copy -> copy.array().isSameAs(array)).findFirst();
    repeatsAnArray |= earlier.isPresent();
    byte[] bytes = earlier.map(Copy::bytes).orElseGet(() -> copy(array));
    add(
        ArgumentSpec.Kind.BUFFER,
        bytes.length % element.size() == 0 ? element : ScalarType.UCHAR,
        bytes.length,
        _ -> bytes);
  }

  private byte[] copy(CallerArray array) {
    byte[] bytes = context.allocate(array.size());
    array.read(bytes);
    copies.add(new Copy(arguments.size(), array, bytes));
    return bytes;
  }

  private void add(ArgumentSpec.Kind kind, ScalarType element, int size, Contents contents) {
    arguments.add(
        new ArgumentSpec(
            kind, new ArrayType(element, 1, size / element.size()), contents, location));
  }

  boolean repeatsAnArray() {
    return repeatsAnArray;
  }

  /** By index. Each time that an argument's bytes are needed, they pass through {@code handOut}. */
  NavigableMap<Integer, ArgumentSpec> arguments(UnaryOperator<byte[]> handOut) {
    NavigableMap<Integer, ArgumentSpec> specs = new TreeMap<>();
    for (ArgumentSpec spec : arguments) {
      specs.put(
          specs.size(),
          new ArgumentSpec(spec.kind(), spec.type(), _ -> handOut.apply(spec.toBytes()), location));
    }
    return specs;
  }

  List<byte[]> copies() {
    return copies.stream().map(Copy::bytes).toList();
  }

  /** Gives the caller what the kernel changed, once it is clear that all of it can be given. */
  void writeBack() {
    // Those whose writes can fail go first.
    List<Copy> changed =
        copies.stream()
            .filter(copy -> copy.array().differsFrom(copy.bytes()))
            .sorted(Comparator.comparing(copy -> !(copy.array() instanceof ForeignArray)))
            .toList();
    for (Copy copy : changed) {
      if (!copy.array().accepts(copy.bytes())) {
        throw new Kernel.Refusal("it changes argument " + copy.argument() + ", which is read-only");
      }
      for (Copy other : copies) {
        if (other.argument() != copy.argument() && other.array().overlaps(copy.array())) {
          throw new Kernel.Refusal(
              "it changes argument "
                  + copy.argument()
                  + ", which partly overlaps argument "
                  + other.argument());
        }
      }
    }
    for (Copy copy : changed) {
      try {
        copy.array().write(copy.bytes());
      } catch (Kernel.Refusal e) {
        changed.forEach(written -> written.array().undo());
        throw new Kernel.Refusal("argument " + copy.argument() + " " + e.getMessage());
      }
    }
  }
}
