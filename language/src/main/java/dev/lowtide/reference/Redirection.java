package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.ModeRegister;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Follows a step that has rounded to nearest, in a kernel that sets the {@link ModeRegister}, and
 * moves the result to where the mode has it. Only a constrained intrinsic may depend on the mode.
 */
record Redirection(Instruction source, FloatRegister result, List<Scalar> operands, Exact exact)
    implements Step {
  private static final int UP = 1;
  private static final int DOWN = 2;
  private static final Set<FloatFunction> ROUNDED =
      Set.of(
          FloatFunction.ADD,
          FloatFunction.SUBTRACT,
          FloatFunction.MULTIPLY,
          FloatFunction.DIVIDE,
          FloatFunction.FMA,
          FloatFunction.FMULADD,
          FloatFunction.SQRT,
          FloatFunction.CONVERT,
          FloatFunction.LDEXP,
          FloatFunction.ROUND_EVEN);

  /** Gives the bits of an operation's result, rounded in a direction and not flushed. */
  interface Exact {
    long rounded(WorkItem item, int direction);
  }

  /** Null if the function does not heed the mode. */
  static @Nullable Redirection of(FloatStep step, List<Scalar> operands) {
    return ROUNDED.contains(step.function())
            && !IrBuilder.intrinsicOf(step.source()).endsWith(".roundeven")
        ? new Redirection(
            step.source(),
            step.result(),
            operands,
            (item, direction) -> rounded(step, item, direction))
        : null;
  }

  static Redirection of(FloatQueries.FromInteger step) {
    Scalar operand = step.operand();
    return new Redirection(
        step.source(),
        step.result(),
        List.of(operand),
        (item, direction) -> {
          BigInteger bits = item.integer(operand);
          var number =
              new BigDecimal(step.signed() ? Calculation.toSigned(bits, operand.bits()) : bits);
          return moved(
              step.result().format(), step.result().raw(item), number::compareTo, direction);
        });
  }

  @Override
  public void run(WorkItem item) {
    int changed = item.mode() ^ item.dispatch().translation().initialMode();
    if ((changed & ModeRegister.DENORMALS) != 0) {
      item.undefined(
          source, "float arithmetic in another denormal mode than the function's attributes state");
    }
    FloatFormat format = result.format();
    boolean isSingle = format == FloatFormat.SINGLE || format == FloatFormat.BRAIN;
    int ofSingles = item.mode() & 3;
    int ofDoubles = item.mode() >> 2 & 3;
    int direction = isSingle ? ofSingles : ofDoubles;
    if (direction != 0 && !Double.isNaN(result.raw(item))) {
      redirect(item, direction);
    }
    if (format == FloatFormat.HALF && ofSingles != ofDoubles) {
      int slot = result.slot();
      item.set(
          slot,
          item.bits(slot),
          Doubt.mix(item.doubt(slot), new Doubt.OpenBits(Latitude.HALF_MODE)));
    }
  }

  private void redirect(WorkItem item, int direction) {
    FloatFormat format = result.format();
    long bits = exact.rounded(item, direction);
    double kept = result.flush(format.decode(bits));
    String intrinsic = IrBuilder.intrinsicOf(source);
    if (!intrinsic.contains(".constrained.")) {
      if (format.encode(kept) != item.bits(result.slot())) {
        item.undefined(
            source, "the rounding mode is not to nearest, and this is no constrained intrinsic");
      }
      return;
    }
    Doubt doubt = item.doubt(result.slot()) instanceof Doubt.Poisoned poison ? poison : null;
    for (Scalar operand : operands) {
      doubt = Doubt.mix(doubt, item.doubt(operand));
    }
    if (intrinsic.endsWith(".fmuladd")) {
      doubt = Doubt.mix(doubt, new Doubt.OpenBits(Latitude.FUSION));
    } else if (format.encode(kept) != bits) {
      doubt = Doubt.mix(doubt, new Doubt.OpenBits(Latitude.DENORMAL));
    }
    item.set(result.slot(), format.encode(kept), doubt);
  }

  private static long rounded(FloatStep step, WorkItem item, int direction) {
    FloatFormat format = step.result().format();
    FloatFunction function = step.function();
    double x = step.a().read(item);
    double y = step.b().read(item);
    double z = step.c().read(item);
    if (function == FloatFunction.ROUND_EVEN) {
      boolean rises = direction == UP || (direction != DOWN && x < 0);
      return format.encode(rises ? Math.ceil(x) : Math.floor(x));
    }
    double nearest = format.round(function.apply(format, x, y, z));
    if (!Double.isFinite(x)
        || !Double.isFinite(y)
        || !Double.isFinite(z)
        || (function == FloatFunction.DIVIDE && y == 0)) {
      return format.encode(nearest);
    }
    if (nearest == 0 && direction == DOWN) {
      // An exact sum of zero is now negative, unless both terms are +0: the mirror image of
      // nearest.
      nearest =
          switch (function) {
            case ADD, SUBTRACT -> -function.apply(format, -x, -y, 0);
            case FMA, FMULADD -> -format.round(function.apply(format, -x, y, -z));
            default -> nearest;
          };
    }
    return moved(format, nearest, error(function, x, y, z), direction);
  }

  /** The sign of the exact result less a given number. */
  private static ToIntFunction<BigDecimal> error(
      FloatFunction function, double x, double y, double z) {
    var a = new BigDecimal(x);
    var b = new BigDecimal(y);
    return switch (function) {
      case ADD -> a.add(b)::compareTo;
      case SUBTRACT -> a.subtract(b)::compareTo;
      case MULTIPLY -> a.multiply(b)::compareTo;
      case FMA, FMULADD -> a.multiply(b).add(new BigDecimal(z))::compareTo;
      case DIVIDE -> quotient -> a.compareTo(quotient.multiply(b)) * b.signum();
      case SQRT -> root -> a.compareTo(root.pow(2));
      case LDEXP ->
          a.multiply(new BigDecimal(y < 0 ? 0.5 : 2).pow((int) Math.min(Math.abs(y), 2200)))
              ::compareTo;
      default -> a::compareTo;
    };
  }

  /**
   * The nearest float, or its neighbour if the nearest lies on the wrong side of the exact value.
   */
  private static long moved(
      FloatFormat format, double nearest, ToIntFunction<BigDecimal> error, int direction) {
    long bits = format.encode(nearest);
    int outward = (bits & format.signBit()) == 0 ? 1 : -1;
    int side = Double.isInfinite(nearest) ? -outward : error.applyAsInt(new BigDecimal(nearest));
    int wanted = direction == UP ? 1 : direction == DOWN ? -1 : -outward;
    return side == wanted ? bits + (long) side * outward : bits;
  }
}
