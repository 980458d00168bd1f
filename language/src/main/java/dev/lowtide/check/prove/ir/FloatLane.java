package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Liberties;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.ir.DenormalMode;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Operation.CastOpcode;
import dev.lowtide.ir.Operation.FloatOpcode;
import dev.lowtide.ir.Operation.FloatPredicate;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import dev.lowtide.term.Round;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One lane of one operation on floats, in the kernel's denormal modes. */
final class FloatLane {
  private static final Round NEAREST = Round.NEAREST_EVEN;

  private final AnyLaunch launch;
  private final Liberties liberties;
  private final Flags flags;

  FloatLane(AnyLaunch launch, Liberties liberties, Flags flags) {
    this.launch = launch;
    this.liberties = liberties;
    this.flags = flags;
  }

  private static FloatSort sort(Bits x) {
    return FloatSort.of(x.width());
  }

  private DenormalMode mode(Bits x) {
    return launch.kernel().denormalMode(new IrType.FloatType(x.width()), launch.layout().gpu());
  }

  /** An operand as arithmetic sees it. */
  private Bits input(Bits x) {
    return mode(x).flushesInputs() ? sort(x).flush(x) : x;
  }

  private Bits output(Bits x) {
    return mode(x).flushes() ? sort(x).flush(x) : x;
  }

  /** The result of arithmetic, whose NaN is any NaN. */
  private ScalarTerm computed(List<ScalarTerm> operands, Bits unflushed) {
    return promised(
        operands,
        ScalarTerm.from(operands, output(unflushed)).anyNanIf(sort(unflushed).isNan(unflushed)));
  }

  /** A result, with what {@code nnan}, {@code ninf} and {@code nsz} make of it. */
  ScalarTerm promised(List<ScalarTerm> floats, ScalarTerm result) {
    ScalarTerm checked =
        result.poisonIf(breaksPromise(floats)).poisonIf(breaksPromise(List.of(result)));
    return flags.has(Flag.NSZ)
        ? withAnySignIf(sort(result.bits()).isZero(result.bits()), checked)
        : checked;
  }

  private static ScalarTerm withAnySignIf(Bits truth, ScalarTerm x) {
    return x.opening(truth.above(Bits.of(x.width() - 1, 0)));
  }

  private Bits breaksPromise(List<ScalarTerm> floats) {
    Bits broken = ScalarTerm.NO;
    for (ScalarTerm x : floats) {
      broken = flags.has(Flag.NNAN) ? broken.or(sort(x.bits()).isNan(x.bits())) : broken;
      broken = flags.has(Flag.NINF) ? broken.or(sort(x.bits()).isInfinite(x.bits())) : broken;
    }
    return broken;
  }

  ScalarTerm binary(FloatOpcode opcode, List<ScalarTerm> operands) {
    Bits x = input(operands.getFirst().bits());
    Bits y = input(operands.getLast().bits());
    if (opcode == FloatOpcode.FSUB
        && !mode(x).flushesInputs()
        && launch.simplifier().holds(x.isEqualTo(sort(x).constant(-0.0)))) {
      // The old spelling of fneg, which may leave a signalling NaN as it is.
      return promised(operands, negate(operands.getLast()));
    }
    if (x.width() != Short.SIZE) {
      return computed(operands, arithmetic(opcode, x, y));
    }
    // A float has over twice the digits of a half, so rounding to it first changes nothing.
    UnaryOperator<Bits> widen = half -> FloatSort.SINGLE.convert(NEAREST, FloatSort.HALF, half);
    Bits wide = exact(opcode, widen.apply(x), widen.apply(y));
    return computed(operands, FloatSort.HALF.convert(NEAREST, FloatSort.SINGLE, wide));
  }

  private Bits arithmetic(FloatOpcode opcode, Bits x, Bits y) {
    if (opcode != FloatOpcode.FDIV || !mayEstimate(x)) {
      return exact(opcode, x, y);
    }
    Bits inverse = estimate(y, FloatLane::reciprocal);
    if (launch.simplifier().holds(x.isEqualTo(sort(x).constant(1)))) {
      return inverse;
    }
    return flags.has(Flag.ARCP) && flags.has(Flag.AFN)
        ? sort(x).multiply(NEAREST, x, inverse)
        : exact(opcode, x, y);
  }

  private static Bits exact(FloatOpcode opcode, Bits x, Bits y) {
    FloatSort sort = sort(x);
    return switch (opcode) {
      case FADD -> sort.add(NEAREST, x, y);
      case FSUB -> sort.subtract(NEAREST, x, y);
      case FMUL -> sort.multiply(NEAREST, x, y);
      case FDIV -> sort.divide(NEAREST, x, y);
      case FREM -> throw NotProvable.noTerm("frem");
    };
  }

  /** Whether the result may be off by an ulp, and denormals may be flushed. */
  private boolean mayEstimate(Bits x) {
    return x.width() == Float.SIZE
        && mode(x).flushes()
        && (flags.maxUlps() >= 1 || flags.has(Flag.AFN));
  }

  private Bits estimate(Bits x, UnaryOperator<Bits> onDoubles) {
    if (x.width() != Float.SIZE) {
      throw NotProvable.noTerm("an estimate of " + x.width() + " bits");
    }
    Bits wide = FloatSort.DOUBLE.convert(NEAREST, FloatSort.SINGLE, FloatSort.SINGLE.flush(x));
    return FloatSort.SINGLE.flush(liberties.estimate(onDoubles.apply(wide)));
  }

  private static Bits reciprocal(Bits x) {
    return sort(x).divide(NEAREST, sort(x).constant(1), x);
  }

  private static Bits root(Bits x) {
    return sort(x).squareRoot(NEAREST, x);
  }

  /** {@code x * y + z} rounded once, if the machine code seems to do that. */
  Optional<ScalarTerm> fusedIfSo(List<ScalarTerm> operands) {
    Bits x = input(operands.get(0).bits());
    Bits y = input(operands.get(1).bits());
    Bits sum = sort(x).fusedMultiplyAdd(NEAREST, x, y, input(operands.get(2).bits()));
    return liberties.fuses(sum, sort(x).multiply(NEAREST, x, y))
        ? Optional.of(computed(operands, sum))
        : Optional.empty();
  }

  static ScalarTerm negate(ScalarTerm x) {
    return new ScalarTerm(
        sort(x.bits()).negate(x.bits()), x.isPoison(), x.open(), x.isAnyNan(), null);
  }

  ScalarTerm compare(FloatPredicate predicate, List<ScalarTerm> operands) {
    Bits x = input(operands.getFirst().bits());
    Bits y = input(operands.getLast().bits());
    FloatSort sort = sort(x);
    Bits unordered = sort.areUnordered(x, y);
    Bits holds =
        switch (predicate) {
          case FALSE -> ScalarTerm.NO;
          case OEQ -> sort.isEqual(x, y);
          case OGT -> sort.isLess(y, x);
          case OGE -> unordered.or(sort.isLess(x, y)).not();
          case OLT -> sort.isLess(x, y);
          case OLE -> unordered.or(sort.isLess(y, x)).not();
          case ONE -> sort.isLess(x, y).or(sort.isLess(y, x));
          case ORD -> unordered.not();
          case UNO -> unordered;
          case UEQ -> sort.isLess(x, y).or(sort.isLess(y, x)).not();
          case UGT -> unordered.or(sort.isLess(y, x));
          case UGE -> sort.isLess(x, y).not();
          case ULT -> unordered.or(sort.isLess(x, y));
          case ULE -> sort.isLess(y, x).not();
          case UNE -> sort.isEqual(x, y).not();
          case TRUE -> ScalarTerm.YES;
        };
    return ScalarTerm.from(operands, holds).poisonIf(breaksPromise(operands));
  }

  ScalarTerm convert(CastOpcode opcode, ScalarTerm operand, int width) {
    Bits x = operand.bits();
    List<ScalarTerm> operands = List.of(operand);
    boolean signed = opcode == CastOpcode.FPTOSI || opcode == CastOpcode.SITOFP;
    return switch (opcode) {
      case FPTOSI, FPTOUI ->
          ScalarTerm.from(
                  operands,
                  sort(x)
                      .toInteger(
                          signed,
                          Math.max(width, Integer.SIZE),
                          sort(x).roundToWhole(Round.TOWARD_ZERO, input(x)))
                      .field(0, width))
              .poisonIf(sort(x).fitsInteger(signed, width, x).not());
      case SITOFP, UITOFP -> {
        Bits dword = x.resize(signed, Math.max(x.width(), Integer.SIZE));
        yield ScalarTerm.from(operands, FloatSort.of(width).fromInteger(NEAREST, signed, dword))
            .poisonIf(flags.has(Flag.NNEG) ? x.sign() : ScalarTerm.NO);
      }
      default -> computed(operands, FloatSort.of(width).convert(NEAREST, sort(x), input(x)));
    };
  }

  /** An intrinsic by its name after {@code llvm.}, or null if it is none of these. */
  @Nullable ScalarTerm intrinsic(String name, List<ScalarTerm> operands, int width) {
    ScalarTerm first = operands.getFirst();
    Bits raw = first.bits();
    FloatSort sort = sort(raw);
    Bits x = input(raw);
    return switch (name) {
      case "fabs" -> promised(operands, first.moved(sort::absolute));
      case "copysign" ->
          promised(
              operands,
              ScalarTerm.from(operands, sort.withSign(operands.getLast().bits().sign(), raw))
                  .opening(sort.absolute(first.open())));
      case "canonicalize" -> computed(operands, sort.isNan(x).choose(sort.quietNan(), x));
      case "minnum", "minimumnum", "minimum" -> extreme(name, operands, true);
      case "maxnum", "maximumnum", "maximum" -> extreme(name, operands, false);
      case "floor" -> computed(operands, sort.roundToWhole(Round.DOWN, x));
      case "ceil" -> computed(operands, sort.roundToWhole(Round.UP, x));
      case "trunc" -> computed(operands, sort.roundToWhole(Round.TOWARD_ZERO, x));
      case "round" -> computed(operands, sort.roundToWhole(Round.NEAREST_AWAY, x));
      case "rint", "nearbyint", "roundeven" -> computed(operands, sort.roundToWhole(NEAREST, x));
      case "sqrt" -> computed(operands, mayEstimate(x) ? estimate(x, FloatLane::root) : root(x));
      case "fma" ->
          computed(
              operands,
              sort.fusedMultiplyAdd(
                  NEAREST, x, input(operands.get(1).bits()), input(operands.get(2).bits())));
      case "fmuladd" ->
          fusedIfSo(operands)
              .orElseGet(
                  () -> {
                    ScalarTerm product =
                        new FloatLane(launch, liberties, Flags.NONE)
                            .binary(FloatOpcode.FMUL, operands.subList(0, 2));
                    return binary(FloatOpcode.FADD, List.of(product, operands.getLast()));
                  });
      case "ldexp", "amdgcn.ldexp" ->
          computed(List.of(first), sort.scale(NEAREST, x, operands.getLast().bits()))
              .poisonIf(operands.getLast().isPoison());
      case "amdgcn.rcp" -> computed(operands, estimate(x, FloatLane::reciprocal));
      case "amdgcn.sqrt" -> computed(operands, estimate(x, FloatLane::root));
      case "amdgcn.rsq", "r600.recipsqrt.ieee" ->
          computed(operands, estimate(x, wide -> reciprocal(root(wide))));
      case "convert.to.fp16", "convert.from.fp16" -> convert(CastOpcode.FPTRUNC, first, width);
      case "fptosi.sat", "fptoui.sat" ->
          ScalarTerm.from(operands, sort.toInteger(name.equals("fptosi.sat"), width, x));
      case "is.fpclass", "amdgcn.class" ->
          ScalarTerm.from(operands, isInClass(raw, operands.getLast().bits()));
      default -> null;
    };
  }

  private ScalarTerm extreme(String name, List<ScalarTerm> operands, boolean isLeast) {
    // The result is an operand, so it is flushed only by a machine that must, or by a product with
    // 1.
    boolean flushes =
        launch.layout().gpu().alwaysFlushesDenormals()
            || operands.stream()
                .map(ScalarTerm::bits)
                .anyMatch(
                    x ->
                        liberties.multiplies(
                            sort(x).multiply(NEAREST, input(x), sort(x).constant(1))));
    Bits x = flushes ? input(operands.getFirst().bits()) : operands.getFirst().bits();
    Bits y = flushes ? input(operands.getLast().bits()) : operands.getLast().bits();
    FloatSort sort = sort(x);
    Bits number =
        sort.precedes(unlessNan(x), unlessNan(y)).choose(isLeast ? x : y, isLeast ? y : x);
    Bits isNan = name.endsWith("num") ? sort.isNan(x).and(sort.isNan(y)) : sort.areUnordered(x, y);
    Bits bits =
        isNan.choose(sort.quietNan(), sort.isNan(x).choose(y, sort.isNan(y).choose(x, number)));
    ScalarTerm result = ScalarTerm.from(operands, bits).anyNanIf(isNan);
    Bits eitherZero = sort.isZero(x).and(sort.isZero(y)).and(x.sign().xor(y.sign()));
    return promised(
        operands,
        name.equals("minnum") || name.equals("maxnum")
            ? withAnySignIf(eitherZero, result)
            : result);
  }

  /** A plainer term, which is equal wherever this one is a number. */
  private Bits unlessNan(Bits x) {
    return launch.simplifier().where(sort(x).isNan(x).not(), x);
  }

  private static Bits isInClass(Bits x, Bits mask) {
    FloatSort sort = sort(x);
    IntFunction<Bits> bySign =
        rank -> x.sign().choose(mask.element(5 - rank, 1), mask.element(6 + rank, 1));
    Bits number =
        sort.isZero(x)
            .choose(
                bySign.apply(0),
                sort.isDenormal(x)
                    .choose(
                        bySign.apply(1),
                        sort.isFinite(x).choose(bySign.apply(2), bySign.apply(3))));
    return sort.isNan(x)
        .choose(sort.fraction(x).sign().choose(mask.element(1, 1), mask.element(0, 1)), number);
  }
}
