package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.KernelFault;
import dev.lowtide.launch.ShaderArgument;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Further executions that IR allows, in which each float operation errs as far as it may, one way
 * or the other. A range cannot follow a value through the tables and bit tricks of a library's
 * {@code exp}, but these runs can. How far their results lie apart is the error that reaches a
 * buffer. They are made only when a difference needs them.
 */
final class Samples {
  /** What the samples say of a value. */
  enum Opinion {
    RIGHT,
    WRONG,
    /** It is not among them, and IR gives no bound for it. */
    UNBOUNDED,
    UNSURE
  }

  /** Where a value is. It is an integer if it has no format. */
  record Cell(int argument, int offset, int size, @Nullable FloatFormat format) {}

  private static final int MOST = 40;
  private static final int FEWEST = 6;

  /** For all samples of a launch, in instructions run and bytes kept. */
  private static final long BUDGET = 100_000_000;

  /** A float is wrong if it is this many times the samples' spread away from them. */
  private static final int FAR = 32;

  private final Function<Reading, Dispatch> runner;
  private final List<Dispatch> runs = new ArrayList<>();
  private final int limit;
  private @Nullable KernelFault fault;

  /** {@code cost} is that of the first run, in the units of the budget. */
  Samples(Dispatch first, Function<Reading, Dispatch> runner, long cost) {
    this.runner = runner;
    this.limit = first.hasFloatLatitude() ? Math.clamp(BUDGET / (cost + 1), FEWEST, MOST) : 0;
    runs.add(first);
  }

  /** Makes one more, if any is left. */
  private boolean grow() {
    if (runs.size() > limit || fault != null) {
      return false;
    }
    try {
      runs.add(runner.apply(Reading.ofSample(runs.size())));
      return true;
    } catch (KernelFault e) {
      fault = e;
      return false;
    }
  }

  /** The fault of an allowed execution, if one is found. */
  synchronized @Nullable KernelFault fault() {
    while (grow()) {}
    return fault;
  }

  /** Whether the kernel's course depends on more than the errors that the samples try. */
  synchronized boolean leaveCourseOpen() {
    return fault() != null || judges().stream().anyMatch(run -> run.openCourse() != null);
  }

  /** The first run's doubts include the errors that the others have settled. */
  private List<Dispatch> judges() {
    return runs.subList(runs.size() > 1 ? 1 : 0, runs.size());
  }

  synchronized Opinion judge(Cell cell, long actual) {
    while (!vouchFor(cell, actual)) {
      if (!grow()) {
        return doubt(cell, actual);
      }
    }
    return Opinion.RIGHT;
  }

  private boolean vouchFor(Cell cell, long actual) {
    for (Dispatch run : runs) {
      Memory memory = memoryOf(run, cell);
      if (memory.read(cell.offset(), cell.size()) == actual
          || memory.doubtOfByte(cell.offset()) instanceof Doubt.Poisoned) {
        return true;
      }
    }
    FloatFormat format = cell.format();
    return format != null && spread(cell, format).distance(format.decode(actual)) <= 1;
  }

  private Opinion doubt(Cell cell, long actual) {
    if (leaveCourseOpen()) {
      return Opinion.UNSURE;
    }
    if (judges().stream().anyMatch(run -> isOpen(memoryOf(run, cell), cell))) {
      return Opinion.UNBOUNDED;
    }
    FloatFormat format = cell.format();
    if (format == null) {
      long values =
          runs.stream()
              .mapToLong(run -> memoryOf(run, cell).read(cell.offset(), cell.size()))
              .distinct()
              .count();
      return values == 1 ? Opinion.WRONG : Opinion.UNSURE;
    }
    Spread spread = spread(cell, format);
    return spread.isSteady() && spread.distance(format.decode(actual)) > FAR
        ? Opinion.WRONG
        : Opinion.UNSURE;
  }

  private static boolean isOpen(Memory memory, Cell cell) {
    if (memory.doubtOfByte(cell.offset()) instanceof FloatRange range && cell.format() != null) {
      return !range.isOnlyNaN() || !range.reason().isBounded();
    }
    return IntStream.range(0, cell.size())
        .anyMatch(index -> memory.doubtOfByte(cell.offset() + index) != null);
  }

  private Spread spread(Cell cell, FloatFormat format) {
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    boolean hasNaN = false;
    for (Dispatch run : runs) {
      double value = format.decode(memoryOf(run, cell).read(cell.offset(), cell.size()));
      hasNaN |= Double.isNaN(value);
      low = value < low ? value : low;
      high = value > high ? value : high;
    }
    return new Spread(format, low, high, hasNaN);
  }

  /** The floats that the samples gave. With only NaNs, {@code low} is above {@code high}. */
  private record Spread(FloatFormat format, double low, double high, boolean hasNaN) {
    /** How far outside a value lies, in widths of the spread. */
    double distance(double value) {
      if (Double.isNaN(value) || low > high) {
        return Double.isNaN(value) && hasNaN ? 0 : Double.POSITIVE_INFINITY;
      }
      if (low == high) {
        // All agree, so even the next float is not vouched for.
        return value == low ? 2 : 2 + Math.abs(rank(value) - rank(low));
      }
      double outside = value < low ? low - value : value > high ? value - high : 0;
      return outside == 0
          ? 0
          : Double.isFinite(high - low) ? outside / (high - low) : Double.POSITIVE_INFINITY;
    }

    private double rank(double value) {
      return Math.copySign((double) (format.encode(value) & ~format.signBit()), value);
    }

    /**
     * Whether the errors have stayed small. If they have grown to the value's own size, another
     * execution could give anything.
     */
    boolean isSteady() {
      return low > high
          || (!hasNaN && (low == high || (high - low) * FAR * 2 < Math.abs(low) + Math.abs(high)));
    }
  }

  private static Memory memoryOf(Dispatch run, Cell cell) {
    return run.memoryOf(
        requireNonNull(ShaderArgument.bufferOf(run.arguments().get(cell.argument()))));
  }
}
