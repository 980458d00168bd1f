package dev.lowtide.reference;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class QuickIntegersTest {
  private static final List<String> OPERATIONS =
      List.of(
          "add nsw",
          "add nuw",
          "sub nsw",
          "sub nuw",
          "mul nsw",
          "mul nuw",
          "shl nsw",
          "shl nuw",
          "udiv exact",
          "sdiv exact",
          "lshr exact",
          "ashr exact",
          "or disjoint");

  /** The same operation on unbounded integers tells whether a promise is kept. */
  @Property(tries = 3000, seed = "3")
  void aBrokenPromiseAndNothingElseGivesPoison(@ForAll long seed) {
    Random random = new Random(seed);
    int bits = List.of(3, 8, 32, 63, 64, 65).get(random.nextInt(6));
    String operation = OPERATIONS.get(random.nextInt(OPERATIONS.size()));
    boolean signed = operation.endsWith("nsw") || operation.startsWith("sdiv");
    BigInteger a = operand(random, bits, signed);
    boolean shifts = operation.contains("sh");
    BigInteger b =
        shifts ? BigInteger.valueOf(random.nextInt(bits)) : operand(random, bits, signed);
    if (operation.contains("div") && b.bitLength() == 0) {
      b = BigInteger.TWO;
    }
    boolean kept =
        switch (operation.substring(0, operation.indexOf(' '))) {
          case "add" -> fits(a.add(b), bits, signed);
          case "sub" -> fits(a.subtract(b), bits, signed);
          case "mul" -> fits(a.multiply(b), bits, signed);
          case "shl" -> fits(a.shiftLeft(b.intValue()), bits, signed);
          case "udiv", "sdiv" -> a.remainder(b).signum() == 0;
          case "or" -> a.and(b).signum() == 0;
          default -> a.signum() == 0 || a.getLowestSetBit() >= b.intValue();
        };
    String line =
        "%%r = %s i%d %s, %s; %%w = zext i%d %%r to i128; store i128 %%w, @@"
            .formatted(operation, bits, a, b, bits);
    assertEquals(
        kept ? ReferenceResult.Certainty.EXACT : ReferenceResult.Certainty.UNDEFINED,
        Snippet.of(line).observe().certainty(0, 0),
        line);
  }

  private static BigInteger operand(Random random, int bits, boolean signed) {
    BigInteger size = BigInteger.ONE.shiftLeft(bits);
    BigInteger power = BigInteger.ONE.shiftLeft(random.nextInt(bits + 1));
    BigInteger value =
        (random.nextBoolean() ? power : power.negate())
            .add(BigInteger.valueOf(random.nextInt(-1, 2)))
            .mod(size);
    return signed && value.testBit(bits - 1) ? value.subtract(size) : value;
  }

  private static boolean fits(BigInteger value, int bits, boolean signed) {
    BigInteger limit = BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits);
    return value.compareTo(limit) < 0
        && value.compareTo(signed ? limit.negate() : BigInteger.ZERO) >= 0;
  }
}
