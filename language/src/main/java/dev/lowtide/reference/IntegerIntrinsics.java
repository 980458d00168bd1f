package dev.lowtide.reference;

import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.IntOpcode;
import dev.lowtide.ir.Operation.Range;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the intrinsics on integers mean. */
final class IntegerIntrinsics {
  private IntegerIntrinsics() {}

  /** Emits one lane, or gives null if {@code name} is none of these. */
  static @Nullable Scalar translate(Assembler a, String name, List<Scalar> x) {
    int bits = a.resultBits();
    boolean signed = name.startsWith("s");
    return switch (name) {
      case "smin" -> a.extreme(Operation.IntPredicate.SLT, x.get(0), x.get(1));
      case "smax" -> a.extreme(Operation.IntPredicate.SGT, x.get(0), x.get(1));
      case "umin" -> a.extreme(Operation.IntPredicate.ULT, x.get(0), x.get(1));
      case "umax" -> a.extreme(Operation.IntPredicate.UGT, x.get(0), x.get(1));
      case "abs" -> {
        Scalar zero = a.constant(bits, 0);
        Flags flags = Intrinsics.immediate(a, 1) == 0 ? Flags.NONE : Flags.of(Flag.NSW);
        yield a.select(
            a.compare(Operation.IntPredicate.SLT, x.get(0), zero),
            a.binary(IntOpcode.SUB, flags, zero, x.get(0)),
            x.get(0));
      }
      case "scmp", "ucmp" ->
          a.integer(
              c -> BigInteger.valueOf(c.operand(0, signed).compareTo(c.operand(1, signed))),
              bits,
              x);
      case "ctpop" ->
          a.integer(
              c -> BigInteger.valueOf(c.unsigned(0).bitCount()),
              (v, _, _, _) -> Long.bitCount(v),
              x);
      case "clmul" -> a.integer(IntegerIntrinsics::multiplyWithoutCarries, bits, x);
      case "ctlz", "cttz" -> countZeros(a, name.equals("ctlz"), x.get(0));
      case "bswap" ->
          a.integer(c -> reverse(c, 8), (v, _, _, n) -> Long.reverseBytes(v) >>> (64 - n), x);
      case "bitreverse" ->
          a.integer(c -> reverse(c, 1), (v, _, _, n) -> Long.reverse(v) >>> (64 - n), x);
      case "fshl", "fshr", "amdgcn.alignbit" -> funnel(a, name.equals("fshl"), x);
      case "amdgcn.alignbyte" ->
          funnel(
              a,
              false,
              List.of(x.get(0), x.get(1), a.binary(IntOpcode.SHL, x.get(2), a.constant(32, 3))));
      case "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat" ->
          a.integer(
              c -> saturate(c, IntegerRules.exactly(c, opcode(name), signed), signed), bits, x);
      case "sshl.sat", "ushl.sat" -> a.integer(c -> shiftSaturating(c, signed), bits, x);
      case "smul.fix",
          "umul.fix",
          "smul.fix.sat",
          "umul.fix.sat",
          "sdiv.fix",
          "udiv.fix",
          "sdiv.fix.sat",
          "udiv.fix.sat" -> {
        int scale = Intrinsics.immediate(a, 2);
        yield a.integer(c -> fixedPoint(c, name, scale), bits, x.subList(0, 2));
      }
      case "ptrmask" -> a.binary(IntOpcode.AND, x.get(0), a.resize(x.get(1), bits, false));
      case "amdgcn.mul.i24", "amdgcn.mul.u24", "amdgcn.mulhi.i24", "amdgcn.mulhi.u24" -> {
        boolean extendsSign = name.endsWith("i24");
        Scalar left = a.resize(a.resize(x.get(0), 24, false), 64, extendsSign);
        Scalar right = a.resize(a.resize(x.get(1), 24, false), 64, extendsSign);
        Scalar product = a.binary(IntOpcode.MUL, left, right);
        yield a.resize(
            name.contains("mulhi")
                ? a.binary(IntOpcode.LSHR, product, a.constant(64, 32))
                : product,
            bits,
            false);
      }
      case "amdgcn.ubfe", "amdgcn.sbfe" ->
          a.integer(c -> field(c, name.equals("amdgcn.sbfe")), bits, x);
      case "amdgcn.sffbh" ->
          a.integer(
              c ->
                  BigInteger.valueOf(
                      c.signed(0).bitLength() == 0 ? -1 : bits - c.signed(0).bitLength()),
              bits,
              x);
      case "amdgcn.mbcnt.lo", "amdgcn.mbcnt.hi" ->
          a.binary(IntOpcode.ADD, lanesBelow(a, name.endsWith("hi"), x.get(0)), x.get(1));
      default -> null;
    };
  }

  /** The value, or else the flag, of an intrinsic such as {@code llvm.sadd.with.overflow}. */
  static Scalar withOverflow(Assembler a, String name, boolean value, List<Scalar> x) {
    boolean signed = name.startsWith("s");
    IntOpcode opcode = opcode(name);
    return value
        ? a.binary(opcode, x.get(0), x.get(1))
        : a.integer(
            c ->
                Calculation.fits(IntegerRules.exactly(c, opcode, signed), c.bits(), signed)
                    ? BigInteger.ZERO
                    : BigInteger.ONE,
            1,
            x);
  }

  private static IntOpcode opcode(String name) {
    return name.startsWith("add", 1)
        ? IntOpcode.ADD
        : name.startsWith("sub", 1) ? IntOpcode.SUB : IntOpcode.MUL;
  }

  private static Scalar countZeros(Assembler a, boolean leading, Scalar operand) {
    int bits = operand.bits();
    Range nonZero = new Range(BigInteger.ONE, BigInteger.ZERO);
    List<Scalar> checked =
        a.within(Intrinsics.immediate(a, 1) == 0 ? List.of() : List.of(nonZero), List.of(operand));
    if (leading) {
      return a.integer(
          c -> BigInteger.valueOf(bits - c.unsigned(0).bitLength()),
          (v, _, _, n) -> Long.numberOfLeadingZeros(v) - (64 - n),
          checked);
    }
    return a.integer(
        c -> BigInteger.valueOf(c.unsigned(0).setBit(bits).getLowestSetBit()),
        (v, _, _, n) -> Math.min(n, Long.numberOfTrailingZeros(v)),
        checked);
  }

  /** Reverses the order of the groups of {@code size} bits. */
  private static BigInteger reverse(Calculation c, int size) {
    UnaryOperator<BigInteger> reversal =
        value -> {
          BigInteger reversed = BigInteger.ZERO;
          for (int at = 0; at < c.bits(); at += size) {
            reversed = reversed.shiftLeft(size).or(value.shiftRight(at).and(Bits.ones(size)));
          }
          return reversed;
        };
    c.opens(reversal.apply(c.open(0)));
    return reversal.apply(c.unsigned(0));
  }

  private static Scalar funnel(Assembler a, boolean left, List<Scalar> x) {
    return a.integer(
        c -> {
          int amount = c.unsigned(2).mod(BigInteger.valueOf(c.bits())).intValue();
          int down = left ? c.bits() - amount : amount;
          if (c.isExact(2)) {
            c.opens(c.open(0).shiftLeft(c.bits()).or(c.open(1)).shiftRight(down));
          }
          return c.unsigned(0).shiftLeft(c.bits()).or(c.unsigned(1)).shiftRight(down);
        },
        (high, low, by, bits) -> {
          int amount = (int) Long.remainderUnsigned(by, bits);
          int down = left ? bits - amount : amount;
          return down == 0 ? low : down == bits ? high : high << (bits - down) | low >>> down;
        },
        x);
  }

  private static BigInteger multiplyWithoutCarries(Calculation c) {
    return IntStream.range(0, c.bits())
        .filter(c.unsigned(1)::testBit)
        .mapToObj(c.unsigned(0)::shiftLeft)
        .reduce(BigInteger.ZERO, BigInteger::xor);
  }

  private static BigInteger saturate(Calculation c, BigInteger value, boolean signed) {
    BigInteger largest = Bits.ones(signed ? c.bits() - 1 : c.bits());
    return value.min(largest).max(signed ? largest.not() : BigInteger.ZERO);
  }

  private static BigInteger shiftSaturating(Calculation c, boolean signed) {
    BigInteger width = BigInteger.valueOf(c.bits());
    c.poisonIf(c.unsigned(1).compareTo(width) >= 0);
    return saturate(c, c.operand(0, signed).shiftLeft(c.unsigned(1).min(width).intValue()), signed);
  }

  /** Rounds down, as LLVM's own expansions do; the language leaves the direction open. */
  private static BigInteger fixedPoint(Calculation c, String name, int scale) {
    boolean signed = name.startsWith("s");
    BigInteger value = IntegerRules.exactly(c, IntOpcode.MUL, signed).shiftRight(scale);
    if (name.startsWith("div", 1)) {
      BigInteger divisor = c.canDivideBy(1) ? c.operand(1, signed) : BigInteger.ONE;
      BigInteger[] both = c.operand(0, signed).shiftLeft(scale).divideAndRemainder(divisor);
      value = both[1].signum() * divisor.signum() < 0 ? both[0].subtract(BigInteger.ONE) : both[0];
    }
    if (name.endsWith(".sat")) {
      return saturate(c, value, signed);
    }
    c.poisonIf(!Calculation.fits(value, c.bits(), signed));
    return value;
  }

  /** The hardware reads only as many bits of the offset and the width as a shift amount has. */
  private static BigInteger field(Calculation c, boolean signed) {
    int offset = c.unsigned(1).intValue() & (c.bits() - 1);
    int width = c.unsigned(2).intValue() & (c.bits() - 1);
    BigInteger field = c.operand(0, signed).shiftRight(offset).and(Bits.ones(width));
    return signed && width > 0 ? Calculation.toSigned(field, width) : field;
  }

  /** How many bits of one half of a wave's mask belong to lanes before this work-item's. */
  private static Scalar lanesBelow(Assembler a, boolean upperHalf, Scalar mask) {
    Scalar count = a.fresh(32);
    a.emit(
        item -> {
          long below = Bits.mask(item.localIndex() % 64) >>> (upperHalf ? 32 : 0);
          item.set(count.slot(), Long.bitCount(item.bits(mask.slot()) & below), item.doubt(mask));
        });
    return count;
  }
}
