package dev.lowtide.check.fuzz;

import dev.lowtide.base.Gpu;
import dev.lowtide.check.inputs.EdgeValues;
import dev.lowtide.ir.IrType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The random choices of one kernel. Each kernel favours a few types, so that its values meet. */
final class Dice {
  private static final List<Integer> WIDTHS =
      List.of(32, 32, 32, 32, 32, 32, 64, 64, 64, 16, 16, 16, 8, 8, 8, 0, 0);
  private static final List<Integer> ODD_WIDTHS =
      List.of(3, 7, 12, 17, 24, 31, 33, 48, 63, 65, 96, 128, 128, 128);
  private static final List<Integer> LANES = List.of(2, 2, 2, 3, 3, 4, 4, 4, 5, 8);

  final Random random;
  private final Gpu gpu;
  private final List<Integer> widths = new ArrayList<>();
  private final int vectorPercent;
  private final int usualLanes;

  Dice(long seed, long index, Gpu gpu) {
    this.random =
        new Random(new SplittableRandom(new SplittableRandom(seed).nextLong() + index).nextLong());
    this.gpu = gpu;
    for (int count = 0; count < 3; count++) {
      int width = pick(WIDTHS);
      widths.add(width == 0 ? pick(ODD_WIDTHS) : width);
    }
    vectorPercent = pick(List.of(0, 0, 10, 40));
    usualLanes = pick(LANES);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** One of the words that bars separate. */
  String pick(String choices) {
    return pick(List.of(choices.split("\\|", -1)));
  }

  boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  int below(int limit) {
    return random.nextInt(limit);
  }

  /** 1 for a scalar. */
  int lanes() {
    return percent(vectorPercent) ? usualLanes : 1;
  }

  int vectorLanes() {
    return percent(70) ? usualLanes : pick(LANES);
  }

  int integerBits() {
    return percent(20) ? 32 : pick(widths);
  }

  int floatBits() {
    return pick(List.of(32, 32, 32, 32, 64, 16));
  }

  static IrType shaped(IrType scalar, int lanes) {
    return lanes == 1 ? scalar : new IrType.VectorType(scalar, lanes);
  }

  /** R600 has no double, so a float stands in for it there. */
  IrType real(int bits, int lanes) {
    return shaped(new IrType.FloatType(gpu == Gpu.R600 ? Math.min(bits, 32) : bits), lanes);
  }

  IrType type() {
    int kind = below(10);
    return kind < 2
        ? real(floatBits(), lanes())
        : shaped(new IrType.IntType(kind == 2 ? 1 : integerBits()), lanes());
  }

  /** The bits of an edge value of one element. */
  BigInteger edge(IrType type) {
    int bits = Datum.bits(type);
    return type.scalar() instanceof IrType.FloatType
        ? BigInteger.valueOf(EdgeValues.real(random, bits))
        : EdgeValues.integer(random, bits);
  }

  /** The bits of a zero, a one, or an end of the range of one element. */
  BigInteger extreme(IrType type) {
    int bits = Datum.bits(type);
    if (type.scalar() instanceof IrType.FloatType) {
      double size = pick(List.of(0.0, 0.0, 1.0, Double.POSITIVE_INFINITY, Double.NaN));
      return BigInteger.valueOf(EdgeValues.encode(percent(50) ? size : -size, bits));
    }
    BigInteger top = BigInteger.ONE.shiftLeft(bits - 1);
    return pick(List.of(BigInteger.ZERO, BigInteger.ONE, BigInteger.ONE.negate(), top, top.not()));
  }

  /** A constant, which for a vector is mostly the same in every element. */
  Datum constant(IrType type, Supplier<BigInteger> lane) {
    BigInteger first = lane.get();
    return Code.constant(type, percent(60) ? () -> first : lane);
  }
}
