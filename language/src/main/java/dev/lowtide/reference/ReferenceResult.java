package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.ShaderArgument;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The buffers at the end of a reference run, with what IR leaves open about each byte. */
public final class ReferenceResult {
  /** What IR says of a byte. */
  public enum Certainty {
    /** It has one right value. */
    EXACT,
    /** It holds poison or undefined bits, for which anything is right. */
    UNDEFINED,
    /** It is part of a NaN, and any NaN of that width is right. */
    SOME_NAN,
    /** It depends on a choice that IR leaves to the compiler or the hardware. */
    LATITUDE
  }

  private static final Comparison MATCH = new Comparison.Match();

  /** A run keeps so many bytes for each of a buffer: itself, its doubt and who has touched it. */
  private static final int BYTES_KEPT = 8;

  private final List<Argument> arguments;
  private final Map<Integer, Memory> buffers = new TreeMap<>();
  private final @Nullable Message openCourse;
  private final Dispatch run;
  private final Function<Reading, Dispatch> runner;
  private final Samples samples;
  private final List<String> warnings;
  private boolean triedUnfused;
  private @Nullable ReferenceResult unfused;

  ReferenceResult(Dispatch finished, Function<Reading, Dispatch> runner, List<String> warnings) {
    this.warnings = warnings;
    this.arguments = finished.arguments();
    this.openCourse = finished.openCourse();
    this.run = finished;
    this.runner = runner;
    for (int i = 0; i < arguments.size(); i++) {
      Argument.Buffer buffer = ShaderArgument.bufferOf(arguments.get(i));
      if (buffer != null) {
        buffers.put(i, finished.memoryOf(buffer));
      }
    }
    long bytes = buffers.values().stream().mapToLong(memory -> memory.bytes().length).sum();
    samples = new Samples(finished, runner, finished.instructions() + BYTES_KEPT * bytes);
  }

  /** How many bytes of the buffers the kernel has written with a value that can be compared. */
  public long definedBytes() {
    return buffers.values().stream().distinct().mapToLong(Memory::definedWrites).sum();
  }

  /** Why some faults of the kernel may have been missed, if so. */
  public List<String> warnings() {
    return warnings;
  }

  /** How many instructions all work-items have run together. */
  public long instructions() {
    return run.instructions();
  }

  /** The most instructions that one work-item has run. */
  public long longestItem() {
    return run.longestItem();
  }

  /** The fault of another execution that IR allows, in which floats err otherwise. */
  public Optional<KernelFault> otherFault() {
    return Optional.ofNullable(samples.fault());
  }

  /** Whether another execution that IR allows might take quite another path. */
  public boolean mayTakeAnotherCourse() {
    return openCourse != null && samples.leaveCourseOpen();
  }

  /** The arguments as the run left them. They must not be changed. */
  public List<Argument> arguments() {
    return arguments;
  }

  /** What IR says of a byte of the buffer that is the argument with the given index. */
  public Certainty certainty(int argument, int offset) {
    Memory memory = requireNonNull(buffers.get(argument), "not a buffer");
    Doubt doubt = memory.doubtOfByte(startOfFloat(memory, offset));
    if (openCourse != null) {
      return Certainty.LATITUDE;
    } else if (doubt == null) {
      return Certainty.EXACT;
    } else if (doubt instanceof FloatRange range
        && range.isOnlyNaN()
        && range.reason().isBounded()) {
      return Certainty.SOME_NAN;
    }
    return doubt.asOpenBits().reason().isUndefined() ? Certainty.UNDEFINED : Certainty.LATITUDE;
  }

  /** Judges the arguments that another executor left after the same launch. */
  public Comparison compare(List<Argument> actual) {
    return compare(actual, _ -> ScalarType.UCHAR, OptionalLong.empty());
  }

  /**
   * The same, with more to go by where the ranges of the values cannot decide.
   *
   * @param types of each buffer's elements, by its index
   * @param tolerance how many ulps a float may be off where IR gives no bound
   */
  public Comparison compare(
      List<Argument> actual, IntFunction<ScalarType> types, OptionalLong tolerance) {
    Comparison comparison = compareRanges(actual);
    if (!(comparison instanceof Comparison.Inconclusive)) {
      return comparison;
    }
    ReferenceResult other = unfused();
    if (other != null && other.compareRanges(actual).equals(MATCH)) {
      return MATCH;
    }
    return worstOf(actual, (index, bytes) -> settle(index, bytes, types.apply(index), tolerance));
  }

  private Comparison compareRanges(List<Argument> actual) {
    return worstOf(
        actual, (index, bytes) -> compare(index, requireNonNull(buffers.get(index)), bytes));
  }

  private Comparison worstOf(List<Argument> actual, BiFunction<Integer, byte[], Comparison> judge) {
    Comparison comparison = MATCH;
    for (int index : buffers.keySet()) {
      byte[] bytes = requireNonNull(ShaderArgument.bufferOf(actual.get(index))).bytes();
      Comparison next = judge.apply(index, bytes);
      if (next instanceof Comparison.Mismatch) {
        return next;
      }
      comparison = comparison.equals(MATCH) ? next : comparison;
    }
    return comparison;
  }

  /** The result when no {@code fmuladd} is fused, which settles differences that have grown. */
  private synchronized @Nullable ReferenceResult unfused() {
    if (!triedUnfused && run.hasFloatLatitude()) {
      triedUnfused = true;
      try {
        unfused = new ReferenceResult(runner.apply(Reading.UNFUSED), runner, warnings);
      } catch (KernelFault fault) {
        // That execution is undefined, so it vouches for nothing.
      }
    }
    return unfused;
  }

  /** Puts each difference in a buffer that its range does not allow before the samples. */
  private Comparison settle(int argument, byte[] actual, ScalarType type, OptionalLong tolerance) {
    Memory memory = requireNonNull(buffers.get(argument));
    Comparison comparison = MATCH;
    for (int offset = 0; offset < actual.length; offset++) {
      Comparison open =
          actual[offset] == memory.bytes()[offset]
              ? MATCH
              : judge(argument, memory, actual, offset);
      if (open.equals(MATCH)) {
        continue;
      }
      Samples.Cell cell = cellAt(argument, memory, offset, type);
      long expected = memory.read(cell.offset(), cell.size());
      long found = Memory.read(actual, cell.offset(), cell.size());
      Samples.Opinion opinion = opinion(cell, expected, found, tolerance);
      if (opinion == Samples.Opinion.WRONG) {
        FloatFormat format = cell.format();
        return new Comparison.Mismatch(
            argument,
            cell.offset(),
            format == null ? hexadecimal(expected, cell.size()) : "about " + show(format, expected),
            format == null ? hexadecimal(found, cell.size()) : show(format, found));
      }
      if (opinion != Samples.Opinion.RIGHT && comparison.equals(MATCH)) {
        comparison = open instanceof Comparison.Mismatch mismatch ? offCourse(mismatch) : open;
      }
      offset = Math.max(offset, cell.offset() + cell.size() - 1);
    }
    return comparison;
  }

  private Samples.Opinion opinion(
      Samples.Cell cell, long expected, long found, OptionalLong tolerance) {
    FloatFormat format = cell.format();
    if (format == null || tolerance.isEmpty()) {
      return samples.judge(cell, found);
    }
    double wanted = format.decode(expected);
    if (Double.isFinite(wanted)
        && Math.abs(format.decode(found) - wanted) <= tolerance.getAsLong() * format.ulp(wanted)) {
      return Samples.Opinion.RIGHT;
    }
    Samples.Opinion opinion = samples.judge(cell, found);
    return opinion == Samples.Opinion.UNBOUNDED ? Samples.Opinion.WRONG : opinion;
  }

  /** The value that holds a byte: an inexact float, or else an element of the launch's type. */
  private static Samples.Cell cellAt(int argument, Memory memory, int offset, ScalarType type) {
    int start = startOfFloat(memory, offset);
    if (memory.doubtOfByte(start) instanceof FloatRange range
        && memory.extent(start) >= range.format().bits() / 8) {
      return new Samples.Cell(argument, start, range.format().bits() / 8, range.format());
    }
    FloatFormat format = type.isFloat() ? FloatFormat.of(8 * type.size()) : null;
    return new Samples.Cell(argument, offset - offset % type.size(), type.size(), format);
  }

  private Comparison offCourse(Comparison.Mismatch mismatch) {
    return openCourse == null
        ? mismatch
        : new Comparison.Inconclusive(Message.of(mismatch.describe(), ", but ", openCourse));
  }

  private Comparison compare(int argument, Memory memory, byte[] actual) {
    byte[] expected = memory.bytes();
    Comparison comparison = MATCH;
    int offset = 0;
    while (true) {
      int equal =
          Arrays.mismatch(expected, offset, expected.length, actual, offset, expected.length);
      if (equal < 0) {
        return comparison;
      }
      offset += equal;
      Comparison next = judge(argument, memory, actual, offset++);
      if (next instanceof Comparison.Mismatch mismatch) {
        return offCourse(mismatch);
      }
      comparison = comparison.equals(MATCH) ? next : comparison;
    }
  }

  /** Judges a byte that differs. */
  private static Comparison judge(int argument, Memory memory, byte[] actual, int offset) {
    int start = startOfFloat(memory, offset);
    Doubt doubt = memory.doubtOfByte(start);
    if (doubt instanceof FloatRange range && memory.extent(start) >= range.format().bits() / 8) {
      int size = range.format().bits() / 8;
      double value = range.format().decode(Memory.read(actual, start, size));
      if (range.vouchesFor(value)) {
        return MATCH;
      }
      String expected = describe(range, memory.read(start, size));
      var difference =
          new Comparison.Mismatch(
              argument, start, expected, show(range.format(), Memory.read(actual, start, size)));
      return range.contains(value) || !range.reason().isBounded()
          ? undecided(difference, range.reason())
          : difference;
    }
    long open = doubt instanceof FloatRange ? -1 : Doubt.maskOf(doubt);
    boolean inOpenBits = ((memory.bytes()[offset] ^ actual[offset]) & ~open & 0xff) == 0;
    Latitude reason = doubt == null || !inOpenBits ? null : doubt.asOpenBits().reason();
    if (reason != null && reason.isUndefined()) {
      return MATCH;
    }
    var difference =
        new Comparison.Mismatch(
            argument, offset, word(memory.bytes(), offset), word(actual, offset));
    return reason == null ? difference : undecided(difference, reason);
  }

  private static Comparison undecided(Comparison.Mismatch difference, Latitude reason) {
    return new Comparison.Inconclusive(
        Message.of(difference.describe(), ", but the value depends on ", reason.description()));
  }

  /** Where the inexact float starts that holds a byte; the byte itself if there is none. */
  private static int startOfFloat(Memory memory, int offset) {
    int start = offset;
    while (start > 0
        && offset - start < 8
        && memory.doubtOfByte(start) == Doubt.Continuation.OF_FLOAT) {
      start--;
    }
    return memory.doubtOfByte(start) instanceof FloatRange range
            && offset - start < range.format().bits() / 8
        ? start
        : offset;
  }

  private static String describe(FloatRange range, long bits) {
    FloatFormat format = range.format();
    if (range.isOnlyNaN()) {
      return "a NaN";
    }
    return show(format, bits)
        + (range.reason().isBounded()
            ? " or a value from "
                + number(format, range.low())
                + " to "
                + number(format, range.high())
            : "");
  }

  private static String show(FloatFormat format, long bits) {
    return number(format, format.decode(bits)) + " (" + hexadecimal(bits, format.bits() / 8) + ")";
  }

  private static String number(FloatFormat format, double value) {
    return format == FloatFormat.DOUBLE ? Double.toString(value) : Float.toString((float) value);
  }

  private static String word(byte[] bytes, int offset) {
    int start = offset & -4;
    int size = Math.min(4, bytes.length - start);
    return hexadecimal(Memory.read(bytes, start, size), size);
  }

  private static String hexadecimal(long value, int size) {
    return "0x" + HexFormat.of().toHexDigits(value, 2 * size);
  }
}
