package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ShaderArgument;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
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

  private final List<Argument> arguments;
  private final Map<Integer, Memory> buffers = new TreeMap<>();
  private final @Nullable Message openCourse;
  private @Nullable Supplier<Dispatch> unfusedRun;
  private @Nullable ReferenceResult unfused;

  ReferenceResult(Dispatch finished, @Nullable Supplier<Dispatch> unfusedRun) {
    this.arguments = finished.arguments();
    this.openCourse = finished.openCourse();
    this.unfusedRun = unfusedRun;
    for (int i = 0; i < arguments.size(); i++) {
      Argument.Buffer buffer = ShaderArgument.bufferOf(arguments.get(i));
      if (buffer != null) {
        buffers.put(i, finished.memoryOf(buffer));
      }
    }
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
    Comparison comparison = MATCH;
    for (var buffer : buffers.entrySet()) {
      byte[] bytes = requireNonNull(ShaderArgument.bufferOf(actual.get(buffer.getKey()))).bytes();
      Comparison next = compare(buffer.getKey(), buffer.getValue(), bytes);
      if (next instanceof Comparison.Mismatch) {
        return next;
      }
      comparison = comparison.equals(MATCH) ? next : comparison;
    }
    ReferenceResult other = comparison.equals(MATCH) ? null : unfused();
    return other != null && other.compare(actual).equals(MATCH) ? MATCH : comparison;
  }

  /** The result when no {@code fmuladd} is fused, which settles differences that have grown. */
  private synchronized @Nullable ReferenceResult unfused() {
    Supplier<Dispatch> run = unfusedRun;
    unfusedRun = null;
    try {
      unfused = run == null ? unfused : new ReferenceResult(run.get(), null);
    } catch (KernelFault fault) {
      unfused = null; // That execution is undefined, so it vouches for nothing.
    }
    return unfused;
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
        return openCourse == null
            ? mismatch
            : new Comparison.Inconclusive(Message.of(mismatch.describe(), ", but ", openCourse));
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
