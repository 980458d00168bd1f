package dev.lowtide.backend.amdgpu;

import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.convert.SignExtendLowNode;
import dev.lowtide.dag.nodes.integer.AndNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftLeftNode;
import dev.lowtide.dag.nodes.integer.LeadingZerosNode;
import dev.lowtide.dag.nodes.integer.MultiplyNode;
import dev.lowtide.dag.nodes.integer.OrNode;
import dev.lowtide.dag.nodes.integer.ShiftLeftNode;
import dev.lowtide.dag.nodes.integer.ShiftNode;
import dev.lowtide.dag.nodes.integer.ShiftRightNode;
import dev.lowtide.dag.nodes.integer.TrailingZerosNode;
import dev.lowtide.dag.nodes.integer.XorNode;
import dev.lowtide.dag.nodes.vector.BuildVectorNode;
import dev.lowtide.dag.nodes.vector.InsertElementNode;
import dev.lowtide.dag.nodes.vector.SplatNode;
import java.util.List;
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
  static @Nullable Value signedField(SignExtendLowNode node, Builder b) {
    // The first of a shift pair merges with such a shift.
    if (node.x().node() instanceof ShiftLeftNode left
        && left.constantAmount() > 0
        && node.x().hasOneUse()) {
      return null;
    }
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

  @Rule(
      on = Request.FINISH,
      name = "amdgpu.shift-amount",
      identity =
          "the hardware takes an amount modulo the width, which is as good as junk for one that is too great")
  static @Nullable Value shiftAmount(ShiftNode node, Builder b) {
    // Of which only the low half is taken, a 64-bit shift may yet become a 32-bit one.
    boolean mayNarrow =
        node.bits() == 64
            && node instanceof ShiftLeftNode
            && node.y().fitsUnsigned(5)
            && node.result().demandedBits() >>> 32 == 0;
    if (node.y().isConstant() || mayNarrow) {
      return null;
    }
    Value simpler =
        node.y().hasOneUse() && node.y().node() instanceof PureNode amount
            ? amount.withSimplerOperand(b, node.bits() - 1)
            : null;
    return b.apply(
        ModularShiftNodeGen.create(ModularShiftNode.Direction.of(node)),
        node.x(),
        simpler == null ? node.y() : simpler);
  }

  @Rule(
      on = Request.FINISH,
      name = "amdgpu.build-vector",
      identity = "a vector is a splat of an element that it repeats, with the others inserted")
  static @Nullable Value buildVector(BuildVectorNode node, Builder b) {
    List<Value> elements = node.operands();
    for (Value common : elements) {
      if (!common.isUndefined() && elements.indexOf(common) != elements.lastIndexOf(common)) {
        Value vector = b.make(new SplatNode(), node.type(), common);
        for (int lane = 0; lane < elements.size(); lane++) {
          Value element = elements.get(lane);
          vector =
              element == common || element.isUndefined()
                  ? vector
                  : b.apply(new InsertElementNode(), vector, element, b.i32(lane));
        }
        return vector;
      }
    }
    return null;
  }
}
