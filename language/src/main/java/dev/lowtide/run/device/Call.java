package dev.lowtide.run.device;

import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.BufferUse;
import dev.lowtide.launch.Contents;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.HostBuffer;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.ScalarType;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** The arguments of one launch, with a copy of each of the caller's arrays. */
public final class Call {
  @SuppressWarnings("ArrayRecordComponent") // The kernel changes the bytes in place.
  private record Copy(int argument, CallerArray array, byte[] bytes) {}

  private record Resident(int argument, DeviceMemory memory) implements Contents {
    @Override
    public byte[] toBytes(ArrayType type) {
      return memory.segment().toArray(ValueLayout.JAVA_BYTE);
    }

    @Override
    public Argument toBuffer(ArrayType type) {
      return new Argument.Resident(memory.segment());
    }
  }

  private final IrFunction kernel;
  private final SpareArrays spare;
  private final List<ArgumentSpec> arguments = new ArrayList<>();
  private final List<Copy> copies = new ArrayList<>();
  private final List<Resident> residents = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private boolean repeatsAnArray;

  Call(IrFunction kernel, SpareArrays spare) {
    this.kernel = kernel;
    this.spare = spare;
  }

  void warn(String message) {
    warnings.add(message);
  }

  /** What is allowed in the arguments, but most likely a slip. */
  public List<String> warnings() {
    return List.copyOf(warnings);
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
    add(ArgumentSpec.Kind.BUFFER, element, bytes.length, _ -> bytes);
  }

  void addBuffer(DeviceMemory memory, ScalarType element) {
    if (memory.isClosed()) {
      throw new Refusal("has been closed");
    }
    residents.add(new Resident(arguments.size(), memory));
    add(ArgumentSpec.Kind.BUFFER, element, memory.size(), residents.getLast());
  }

  private byte[] copy(CallerArray array) {
    byte[] bytes = spare.take(array.size());
    array.read(bytes);
    copies.add(new Copy(arguments.size(), array, bytes));
    return bytes;
  }

  private void add(ArgumentSpec.Kind kind, ScalarType wanted, int size, Contents contents) {
    ScalarType element = size % wanted.size() == 0 ? wanted : ScalarType.UCHAR;
    arguments.add(
        new ArgumentSpec(
            kind, new ArrayType(element, 1, size / element.size()), contents, kernel.location()));
  }

  /**
   * Has {@code executor} run the launch. The kernel gets copies of the caller's arrays, so they
   * change only once it has ended well. Device memory changes in place.
   */
  public <T> T run(GridSpec grid, Function<Launch, T> executor) {
    T result = holdingDeviceMemory(() -> executor.apply(launch(grid, arguments)));
    if (!copies.isEmpty()) {
      writeBack();
      spare.recycle(copies.stream().map(Copy::bytes).toList());
    }
    return result;
  }

  /** A launch that starts from what the arguments hold now, each time that it is run. */
  public Launch capture(GridSpec grid) {
    if (repeatsAnArray) {
      throw new Refusal("check needs a different array for each argument");
    }
    return holdingDeviceMemory(() -> launch(grid, frozen()));
  }

  /** Device memory that is passed twice stays one buffer. */
  private List<ArgumentSpec> frozen() {
    List<ArgumentSpec> frozen = new ArrayList<>(arguments);
    for (Copy copy : copies) {
      frozen.set(copy.argument(), arguments.get(copy.argument()).with(_ -> copy.bytes().clone()));
    }
    for (Resident resident : residents) {
      ArgumentSpec spec = arguments.get(resident.argument());
      frozen.set(
          resident.argument(),
          residents.stream()
              .takeWhile(earlier -> earlier.argument() < resident.argument())
              .filter(earlier -> earlier.memory().isSameAs(resident.memory()))
              .map(earlier -> frozen.get(earlier.argument()))
              .findFirst()
              .orElseGet(() -> frozen(spec, resident.memory().use())));
    }
    return frozen;
  }

  private static ArgumentSpec frozen(ArgumentSpec spec, BufferUse use) {
    byte[] bytes = spec.toBytes();
    return spec.with(new HostBuffer(_ -> bytes.clone(), use));
  }

  private Launch launch(GridSpec grid, List<ArgumentSpec> given) {
    NavigableMap<Integer, ArgumentSpec> specs = new TreeMap<>();
    given.forEach(spec -> specs.put(specs.size(), spec));
    return new Launch(
        kernel.name(), kernel.location(), kernel.name(), grid, specs, List.of(), false);
  }

  private <T> T holdingDeviceMemory(Supplier<T> job) {
    List<Lease> held = new ArrayList<>();
    try {
      for (Resident resident : residents) {
        try {
          resident.memory().lease().acquire();
        } catch (Refusal e) {
          throw e.about("argument " + resident.argument());
        }
        held.add(resident.memory().lease());
      }
      return job.get();
    } finally {
      held.forEach(Lease::release);
    }
  }

  /** Gives the caller what the kernel changed, once it is clear that all of it can be given. */
  private void writeBack() {
    // Those whose writes can fail go first.
    List<Copy> changed =
        copies.stream()
            .filter(copy -> copy.array().differsFrom(copy.bytes()))
            .sorted(Comparator.comparing(copy -> !copy.array().mayRefuseValues()))
            .toList();
    for (Copy copy : changed) {
      if (!copy.array().accepts(copy.bytes())) {
        throw new Refusal("it changes argument " + copy.argument() + ", which is read-only");
      }
      for (Copy other : copies) {
        if (other.argument() != copy.argument() && other.array().overlaps(copy.array())) {
          throw new Refusal(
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
      } catch (Refusal e) {
        changed.forEach(written -> written.array().undo());
        throw e.about("argument " + copy.argument());
      }
    }
  }
}
