package dev.lowtide.emulator.si.isa;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FloatPartsTest {
  @Test
  void theTableStartsWithTwoOverPi() {
    // 2/pi is 0x0.a2f9836e4e441529fc2757d1f534ddc0...
    assertEquals(0x0.a2f9836e4e441p0, FloatParts.twoOverPi(1, 0));
    assertEquals(0x0.529fc2757d1f5p-52, FloatParts.twoOverPi(1, 1), 0x1p-104);
  }

  @Property(seed = "1")
  void thePartsMultiplyBack(@ForAll long bits) {
    double value = Double.longBitsToDouble(bits);
    if (Double.isFinite(value) && value != 0) {
      double mantissa =
          Sort.F64.number(
              FloatParts.mantissa(Expression.constant(Sort.F64, Sort.F64.encode(value))).value());
      assertTrue(Math.abs(mantissa) >= 0.5 && Math.abs(mantissa) < 1);
      assertEquals(value, Math.scalb(mantissa, FloatParts.exponent(value)));
    }
  }
}
