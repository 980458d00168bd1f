package dev.lowtide.check.prove.ir;

import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.IntOpcode;
import dev.lowtide.ir.Operation.IntPredicate;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One lane of each operation on integers. */
final class IntegerLane {
  private IntegerLane() {}

  /** Whether an operation has defined behaviour. */
  static Bits isDefined(IntOpcode opcode, ScalarTerm x, ScalarTerm y) {
    Bits hasDivisor = y.isPoison().or(y.bits().is(0)).not();
    Bits mayBeLeast = x.isPoison().or(x.bits().isEqualTo(least(x.width())));
    return switch (opcode) {
      case UDIV, UREM -> hasDivisor;
      case SDIV, SREM -> hasDivisor.and(mayBeLeast.and(y.bits().is(-1)).not());
      default -> ScalarTerm.YES;
    };
  }

  private static Bits least(int width) {
    return Bits.of(width, BigInteger.ONE.shiftLeft(width - 1));
  }

  static ScalarTerm binary(IntOpcode opcode, Flags flags, List<ScalarTerm> operands) {
    Bits x = operands.getFirst().bits();
    Bits y = operands.getLast().bits();
    Bits bits = plain(opcode, x, y);
    Bits broken =
        switch (opcode) {
          case ADD, SUB, MUL -> wraps(flags, signed -> overflows(opcode, signed, x, y));
          case SHL ->
              isTooFar(y).or(wraps(flags, signed -> differ(bits.shiftRight(signed, amount(y)), x)));
          case LSHR, ASHR ->
              isTooFar(y)
                  .or(flags.has(Flag.EXACT) ? differ(bits.shiftLeft(amount(y)), x) : ScalarTerm.NO);
          case UDIV, SDIV ->
              flags.has(Flag.EXACT)
                  ? x.remainder(opcode == IntOpcode.SDIV, y).is(0).not()
                  : ScalarTerm.NO;
          case OR -> flags.has(Flag.DISJOINT) ? x.and(y).is(0).not() : ScalarTerm.NO;
          case UREM, SREM, AND, XOR -> ScalarTerm.NO;
        };
    return ScalarTerm.from(operands, bits).poisonIf(broken);
  }

  private static Bits plain(IntOpcode opcode, Bits x, Bits y) {
    return switch (opcode) {
      case ADD -> x.add(y);
      case SUB -> x.subtract(y);
      case MUL -> x.multiply(y);
      case UDIV, SDIV -> x.divide(opcode == IntOpcode.SDIV, y);
      case UREM, SREM -> x.remainder(opcode == IntOpcode.SREM, y);
      case SHL -> x.shiftLeft(amount(y));
      case LSHR, ASHR -> x.shiftRight(opcode == IntOpcode.ASHR, amount(y));
      case AND -> x.and(y);
      case OR -> x.or(y);
      case XOR -> x.xor(y);
    };
  }

  /** The bits that tell apart the amounts which give no poison. */
  private static Bits amount(Bits y) {
    return y.and(y.constant(Math.max(1, 2L * Integer.highestOneBit(y.width() - 1)) - 1));
  }

  private static Bits isTooFar(Bits amount) {
    return amount.isBelow(amount.width()).not();
  }

  private static Bits differ(Bits x, Bits y) {
    return x.isEqualTo(y).not();
  }

  /** Whether the promise of {@code nuw} or {@code nsw} is broken, given a test by signedness. */
  private static Bits wraps(Flags flags, Function<Boolean, Bits> test) {
    return (flags.has(Flag.NUW) ? test.apply(false) : ScalarTerm.NO)
        .or(flags.has(Flag.NSW) ? test.apply(true) : ScalarTerm.NO);
  }

  private static Bits overflows(IntOpcode opcode, boolean signed, Bits x, Bits y) {
    int width = x.width();
    Bits result = plain(opcode, x, y);
    if (opcode == IntOpcode.MUL) {
      Bits high =
          x.resize(signed, 2 * width).multiply(y.resize(signed, 2 * width)).element(1, width);
      return differ(high, signed ? result.sign().resize(true, width) : high.constant(0));
    }
    if (!signed) {
      return opcode == IntOpcode.ADD ? result.isLessThan(false, x) : x.isLessThan(false, y);
    }
    Bits signsDiffer = x.sign().xor(y.sign());
    return (opcode == IntOpcode.ADD ? signsDiffer.not() : signsDiffer)
        .and(result.sign().xor(x.sign()));
  }

  static ScalarTerm compare(IntPredicate predicate, Flags flags, List<ScalarTerm> operands) {
    Bits x = operands.getFirst().bits();
    Bits y = operands.getLast().bits();
    boolean signed = predicate.name().startsWith("S");
    Bits holds =
        switch (predicate) {
          case EQ -> x.isEqualTo(y);
          case NE -> differ(x, y);
          case ULT, SLT -> x.isLessThan(signed, y);
          case UGT, SGT -> y.isLessThan(signed, x);
          case UGE, SGE -> x.isLessThan(signed, y).not();
          case ULE, SLE -> y.isLessThan(signed, x).not();
        };
    return ScalarTerm.from(operands, holds)
        .poisonIf(flags.has(Flag.SAMESIGN) ? x.sign().xor(y.sign()) : ScalarTerm.NO);
  }

  /** {@code trunc}, {@code zext} and {@code sext}. */
  static ScalarTerm resize(ScalarTerm x, boolean signed, int width, Flags flags) {
    Bits bits = x.bits().resize(signed, width);
    // The copies of an open sign bit must agree, so they are not open.
    ScalarTerm result =
        signed ? ScalarTerm.from(List.of(x), bits) : x.moved(some -> some.resize(false, width));
    return result
        .poisonIf(wraps(flags, sign -> differ(bits.resize(sign, x.width()), x.bits())))
        .poisonIf(flags.has(Flag.NNEG) ? x.bits().sign() : ScalarTerm.NO);
  }

  /** A value that is poison unless it lies in one of the ranges, if there are any. */
  static ScalarTerm within(List<Operation.Range> ranges, ScalarTerm x) {
    Bits isOutside = ranges.isEmpty() ? ScalarTerm.NO : ScalarTerm.YES;
    for (Operation.Range range : ranges) {
      Bits low = Bits.of(x.width(), range.low());
      Bits length = Bits.of(x.width(), range.high()).subtract(low);
      isOutside =
          isOutside.and(length.is(0).or(x.bits().subtract(low).isLessThan(false, length)).not());
    }
    return x.poisonIf(isOutside);
  }

  /** The two results of an intrinsic such as {@code sadd.with.overflow}. */
  static List<ScalarTerm> withOverflow(String name, List<ScalarTerm> operands) {
    Bits x = operands.getFirst().bits();
    Bits y = operands.getLast().bits();
    return List.of(
        ScalarTerm.from(operands, plain(opcodeIn(name), x, y)),
        ScalarTerm.from(operands, overflows(opcodeIn(name), name.startsWith("s"), x, y)));
  }

  private static IntOpcode opcodeIn(String name) {
    return IntOpcode.valueOf(name.substring(1, 4).toUpperCase(Locale.ROOT));
  }

  /** An intrinsic by its name after {@code llvm.}, or null if it is none of these. */
  static @Nullable ScalarTerm intrinsic(String name, List<ScalarTerm> operands, int width) {
    Bits bits = intrinsicBits(name, operands.stream().map(ScalarTerm::bits).toList(), width);
    if (bits == null) {
      return null;
    }
    Bits x = operands.getFirst().bits();
    Bits last = operands.getLast().bits();
    return ScalarTerm.from(operands, bits)
        .poisonIf(
            switch (name) {
              case "abs" -> last.and(x.isEqualTo(least(width)));
              case "ctlz", "cttz" -> last.and(x.is(0));
              default -> ScalarTerm.NO;
            });
  }

  private static @Nullable Bits intrinsicBits(String name, List<Bits> operands, int width) {
    Bits x = operands.getFirst();
    Bits y = operands.get(Math.min(1, operands.size() - 1));
    Bits z = operands.getLast();
    boolean signed = name.startsWith("s");
    return switch (name) {
      case "smin", "umin" -> x.isLessThan(signed, y).choose(x, y);
      case "smax", "umax" -> x.isLessThan(signed, y).choose(y, x);
      case "abs" -> x.sign().choose(x.constant(0).subtract(x), x);
      case "scmp", "ucmp" ->
          y.isLessThan(signed, x)
              .resize(false, width)
              .subtract(x.isLessThan(signed, y).resize(false, width));
      case "ctpop" -> ones(x);
      case "ctlz", "cttz" -> x.firstOne(name.equals("ctlz"), x.constant(width));
      case "bswap" ->
          Bits.join(width / Byte.SIZE, at -> x.element(width / Byte.SIZE - 1 - at, Byte.SIZE));
      case "bitreverse" -> Bits.join(width, at -> x.element(width - 1 - at, 1));
      case "fshl" -> x.above(y).shiftLeft(moduloWidth(z)).element(1, width);
      case "fshr", "amdgcn.alignbit" ->
          x.above(y).shiftRight(false, moduloWidth(z)).element(0, width);
      case "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat" -> {
        IntOpcode opcode = opcodeIn(name);
        Bits limit =
            signed
                ? x.sign().choose(least(width), least(width).not())
                : x.constant(opcode == IntOpcode.ADD ? -1 : 0);
        yield overflows(opcode, signed, x, y).choose(limit, plain(opcode, x, y));
      }
      case "amdgcn.mul.i24", "amdgcn.mul.u24" -> product24(name, x, y).field(0, width);
      case "amdgcn.mulhi.i24", "amdgcn.mulhi.u24" -> product24(name, x, y).element(1, Integer.SIZE);
      case "amdgcn.ubfe", "amdgcn.sbfe" -> {
        boolean extendsSign = name.endsWith("sbfe");
        Bits count = amount(z.resize(false, width));
        Bits unused = x.constant(width).subtract(count);
        Bits field = x.shiftRight(extendsSign, amount(y.resize(false, width))).shiftLeft(unused);
        yield field.shiftRight(extendsSign, unused);
      }
      default -> null;
    };
  }

  private static Bits ones(Bits x) {
    Bits count = x.constant(0);
    for (int bit = 0; bit < x.width(); bit++) {
      count = count.add(x.element(bit, 1).resize(false, x.width()));
    }
    return count;
  }

  private static Bits moduloWidth(Bits x) {
    return Integer.bitCount(x.width()) == 1 ? amount(x) : x.remainder(false, x.constant(x.width()));
  }

  private static Bits product24(String name, Bits x, Bits y) {
    UnaryOperator<Bits> factor =
        whole -> whole.field(0, 24).resize(name.endsWith("i24"), Long.SIZE);
    return factor.apply(x).multiply(factor.apply(y));
  }
}
