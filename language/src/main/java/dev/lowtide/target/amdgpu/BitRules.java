package dev.lowtide.target.amdgpu;

import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.nodes.AndNode;
import dev.lowtide.nodes.Builder;
import dev.lowtide.nodes.FunnelShiftLeftNode;
import dev.lowtide.nodes.LeadingZerosNode;
import dev.lowtide.nodes.MultiplyNode;
import dev.lowtide.nodes.OrNode;
import dev.lowtide.nodes.ShiftRightNode;
import dev.lowtide.nodes.SignExtendLowNode;
import dev.lowtide.nodes.TrailingZerosNode;
import dev.lowtide.nodes.XorNode;
import org.jspecify.annotations.Nullable;

/** Rules that use the bit-field, bit-search and 24-bit instructions of both GPUs. */
public final class BitRules {
  private BitRules() {}

  @Rule(
      name = "amdgpu.multiply-24",
      identity =
          "a product of operands that fit 24 bits, or of which only 24 are demanded, is a 24-bit multiply")
  static @Nullable Value multiply24(MultiplyNode node, Builder b) {
    // A power of two is left for the shift rule.
    if (node.type() != ValueType.I32
        || node.x().isConstant()
        || (node.y().isConstant() && node.y().unsigned().bitCount() <= 1)) {
      return null;
    }
    boolean unsigned =
        (node.x().fitsUnsigned(24) && node.y().fitsUnsigned(24))
            || node.result().demandedBits() >> 24 == 0;
    boolean signed =
        b.target().gpu() == Gpu.SI && node.x().fitsSigned(24) && node.y().fitsSigned(24);
    return (unsigned || signed) && b.target().actions().isLegal(Multiply24Node.class, node.type())
        ? b.apply(Multiply24NodeGen.create(!unsigned), node.x(), node.y())
        : null;
  }

  @Rule(
      name = "amdgpu.field-extract",
      identity = "(x >> k) & (2^w - 1) is the unsigned field of w bits at k")
  static @Nullable Value fieldExtract(AndNode node, Builder b) {
    if (node.type() != ValueType.I32
        || !node.y().isConstant()
        || !node.x().hasOneUse()
        || !(node.x().node() instanceof ShiftRightNode shift)) {
      return null;
    }
    int width = node.y().unsigned().bitLength();
    boolean isField =
        node.y().unsigned().bitCount() == width
            && shift.constantAmount() > 0
            && width > 0
            && shift.constantAmount() + width < 32;
    return isField
        ? b.apply(new FieldExtractNode(false), shift.x(), shift.y(), b.i32(width))
        : null;
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.sext-inreg-to-field",
      identity = "sign_extend_inreg is the signed field at offset 0")
  static Value signedField(SignExtendLowNode node, Builder b) {
    if (node.x().node() instanceof ShiftRightNode shift
        && shift.constantAmount() > 0
        && shift.constantAmount() + node.attributes() <= 32) {
      return b.apply(new FieldExtractNode(true), shift.x(), shift.y(), b.i32(node.attributes()));
    }
    return b.apply(new FieldExtractNode(true), node.x(), b.i32(0), b.i32(node.attributes()));
  }

  @Rule(name = "amdgpu.field-insert", identity = "(x & m) | (y & ~m) inserts the bits of x into y")
  static @Nullable Value fieldInsert(OrNode node, Builder b) {
    if (node.type() != ValueType.I32
        || !(node.x().node() instanceof AndNode left)
        || !(node.y().node() instanceof AndNode right)) {
      return null;
    }
    for (int side = 0;
        side < 4 && left.result().hasOneUse() && right.result().hasOneUse();
        side++) {
      Value mask = left.operand(side % 2);
      Value other = right.operand(side / 2);
      Value first = left.operand(1 - side % 2);
      Value second = right.operand(1 - side / 2);
      if (XorNode.inverted(other) == mask
          || (mask.isConstant() && other.is(~mask.longValue() & 0xffffffffL))) {
        return b.apply(new FieldInsertNode(), mask, first, second);
      }
      if (XorNode.inverted(mask) == other) {
        return b.apply(new FieldInsertNode(), other, second, first);
      }
    }
    return null;
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.rotl-to-bitalign",
      identity =
          "rotl x, n = bitalign x, x, -n; the hardware reads five bits of the amount, so n = 0 holds too")
  static @Nullable Value rotateLeft(FunnelShiftLeftNode node, Builder b) {
    return node.high() == node.low()
        ? b.funnelRight(node.high(), node.low(), b.negate(node.amount()))
        : null;
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.ctlz",
      identity = "the search gives -1 for 0, which an unsigned minimum turns into 32")
  static Value leadingZeros(LeadingZerosNode node, Builder b) {
    return b.minMax(Condition.ULT, b.apply(FindBitNodeGen.create(true), node.x()), b.i32(32));
  }

  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.cttz",
      identity = "the search gives -1 for 0, which an unsigned minimum turns into 32")
  static Value trailingZeros(TrailingZerosNode node, Builder b) {
    return b.minMax(Condition.ULT, b.apply(FindBitNodeGen.create(false), node.x()), b.i32(32));
  }
}
