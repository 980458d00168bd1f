package dev.lowtide.reference;

import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import org.jspecify.annotations.Nullable;

/** Works out what a float result may be, from the extremes of its operands and its own latitude. */
final class FloatDoubts {
  /** The error that passes without question where IR states no accuracy. */
  private static final double CUSTOMARY_ULPS = 4;

  private final FloatStep step;
  private final FloatFunction function;
  private final FloatRegister result;
  private final Flags flags;
  private final boolean mustFlush;
  private double low = Double.POSITIVE_INFINITY;
  private double high = Double.NEGATIVE_INFINITY;
  private boolean mayBeNaN;
  private boolean meetsInfinity;
  private boolean meetsNaN;
  private Latitude reason = Latitude.NAN_BITS;

  private FloatDoubts(FloatStep step, WorkItem item) {
    this.step = step;
    this.function = step.function();
    this.result = step.result();
    this.flags = step.flags();
    this.mustFlush = item.dispatch().translation().layout().gpu().alwaysFlushesDenormals();
  }

  /** The doubt of {@code value}, which {@code step} has just computed. */
  static @Nullable Doubt of(FloatStep step, WorkItem item, double value) {
    Doubt inherited =
        Doubt.mix(
            step.a().otherDoubt(item),
            Doubt.mix(step.b().otherDoubt(item), step.c().otherDoubt(item)));
    if (inherited != null) {
      return inherited;
    }
    boolean certain =
        isCertain(step.a(), item) && isCertain(step.b(), item) && isCertain(step.c(), item);
    Flags flags = step.flags();
    if (certain
        && (breaks(flags, value)
            || breaks(flags, step.a().raw(item))
            || breaks(flags, step.b().raw(item))
            || breaks(flags, step.c().raw(item)))) {
      return new Doubt.Poisoned(step.source());
    }
    return item.dispatch().tracksLatitude() ? new FloatDoubts(step, item).range(item) : null;
  }

  /** What the step may give, if its operands' open bits were just as they are. */
  static @Nullable Doubt ofItself(FloatStep step, WorkItem item) {
    return new FloatDoubts(step, item).range(item);
  }

  /** Whether {@code value} breaks the promise of {@code nnan} or {@code ninf}. */
  static boolean breaks(Flags flags, double value) {
    return (flags.has(Flag.NNAN) && Double.isNaN(value))
        || (flags.has(Flag.NINF) && Double.isInfinite(value));
  }

  private static boolean isCertain(FloatRegister operand, WorkItem item) {
    FloatRange range = operand.range(item);
    return range == null || (range.isOnlyNaN() && range.reason().isBounded());
  }

  private @Nullable Doubt range(WorkItem item) {
    double[] unused = {0};
    double[] first = samples(step.a(), item);
    double[] second = step.arity() > 1 ? samples(step.b(), item) : unused;
    double[] third = step.arity() > 2 ? samples(step.c(), item) : unused;
    for (double a : first) {
      for (double b : second) {
        for (double c : third) {
          addOutcomes(a, b, c);
        }
      }
    }
    boolean keepsBits =
        function.kind() == FloatFunction.Kind.SIGN && first.length == 1 && second.length == 1;
    if (keepsBits) {
      return null;
    }
    if ((flags.has(Flag.NNAN) && (mayBeNaN || meetsNaN))
        || (flags.has(Flag.NINF) && (meetsInfinity || Double.isInfinite(high - low)))) {
      return new Doubt.OpenBits(Latitude.FAST_MATH);
    }
    boolean exact = !mayBeNaN && Double.compare(low, high) == 0 && reason.isBounded();
    return exact ? null : new FloatRange(result.format(), low, high, mayBeNaN, reason);
  }

  private double[] samples(FloatRegister operand, WorkItem item) {
    FloatRange range = operand.range(item);
    if (range != null) {
      boolean bounded = function.kind() != FloatFunction.Kind.STEPPED || range.isOnlyNaN();
      reason = reason.max(range.reason()).max(bounded ? reason : Latitude.APPROXIMATION);
    } else if (flags.has(Flag.NSZ) && operand.raw(item) == 0) {
      reason = reason.max(Latitude.ZERO_SIGN);
      return new double[] {-0.0, 0.0};
    } else if (isNumberChoice() && operand.format().isSignalling(item.bits(operand.slot()))) {
      mayBeNaN = true; // LLVM's versions disagree on whether a signalling NaN is passed over.
    }
    return operand.samples(item);
  }

  private boolean isNumberChoice() {
    return function == FloatFunction.MINNUM || function == FloatFunction.MAXNUM;
  }

  /** Adds each result that is right for these operands. */
  private void addOutcomes(double rawA, double rawB, double rawC) {
    meetsNaN |= Double.isNaN(rawA) || Double.isNaN(rawB) || Double.isNaN(rawC);
    meetsInfinity |= Double.isInfinite(rawA) || Double.isInfinite(rawB) || Double.isInfinite(rawC);
    FloatFormat format = result.format();
    double a = step.a().flush(rawA);
    double b = step.b().flush(rawB);
    double c = step.c().flush(rawC);
    double unrounded = function.apply(format, a, b, c);
    double value = result.fit(unrounded);
    add(value);
    if (result.flushes() || step.a().flushes()) {
      // R600 always flushes, but a compiler may drop an operation that gives its operand back.
      double kept = format.round(function.apply(format, rawA, rawB, rawC));
      if (!mustFlush || Math.abs(kept) == Math.abs(rawA) || Math.abs(kept) == Math.abs(rawB)) {
        addOther(kept, value, Latitude.DENORMAL);
      }
      if (format == FloatFormat.BRAIN) {
        // It is computed as a float, which is flushed before it can round up to a normal number.
        addOther(result.fit(format.flush(unrounded)), value, Latitude.DENORMAL);
      }
      if (!mustFlush) {
        addOther(format.round(unrounded), value, Latitude.DENORMAL);
      }
    }
    if (function == FloatFunction.FMULADD) {
      addOther(result.fit(step.unfused(a, b, c)), value, Latitude.FUSION);
    }
    if (value == 0 && (flags.has(Flag.NSZ) || (isNumberChoice() && Double.compare(a, -b) == 0))) {
      addOther(-value, value, Latitude.ZERO_SIGN);
    }
    if (function.kind() != FloatFunction.Kind.SIGN
        && function.kind() != FloatFunction.Kind.CHOICE) {
      addError(unrounded);
    }
  }

  private void addError(double unrounded) {
    boolean inverts = function == FloatFunction.DIVIDE || function == FloatFunction.SQRT;
    if (function.kind() == FloatFunction.Kind.APPROXIMATE) {
      widen(unrounded, Math.max(CUSTOMARY_ULPS, flags.maxUlps()), Latitude.APPROXIMATION);
    } else if (inverts && (flags.has(Flag.AFN) || flags.has(Flag.ARCP))) {
      widen(unrounded, Math.max(CUSTOMARY_ULPS, flags.maxUlps()), Latitude.FAST_MATH);
    } else if (flags.maxUlps() != 0) {
      widen(unrounded, flags.maxUlps(), Latitude.ACCURACY);
    }
    if (flags.has(Flag.CONTRACT) && function == FloatFunction.MULTIPLY) {
      add(unrounded); // A fused addition sees the product before its rounding.
    }
    if (flags.has(Flag.REASSOC)
        || (flags.has(Flag.CONTRACT) && (inverts || function == FloatFunction.MULTIPLY))) {
      reason = reason.max(Latitude.FAST_MATH);
    }
  }

  private void widen(double unrounded, double ulps, Latitude cause) {
    reason = reason.max(cause);
    if (Double.isFinite(unrounded) && (unrounded != 0 || !cause.isBounded())) {
      double error = ulps * result.format().ulp(unrounded);
      add(result.fit(unrounded - error));
      add(result.fit(unrounded + error));
    }
  }

  private void addOther(double other, double value, Latitude cause) {
    if (Double.compare(other, value) != 0) {
      reason = reason.max(cause);
      add(other);
    }
  }

  private void add(double value) {
    if (Double.isNaN(value)) {
      mayBeNaN = true;
    } else {
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
}
