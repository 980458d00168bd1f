package dev.lowtide.backend.si.select;

import dev.lowtide.backend.amdgpu.FieldExtractNode;
import dev.lowtide.backend.amdgpu.FieldInsertNode;
import dev.lowtide.backend.amdgpu.FindBitNode;
import dev.lowtide.backend.amdgpu.ModularShiftNode;
import dev.lowtide.backend.amdgpu.Multiply24Node;
import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.integer.AndNode;
import dev.lowtide.dag.nodes.integer.CarryNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftRightNode;
import dev.lowtide.dag.nodes.integer.LogicNode;
import dev.lowtide.dag.nodes.integer.MinMaxNode;
import dev.lowtide.dag.nodes.integer.MultiplyHighNode;
import dev.lowtide.dag.nodes.integer.MultiplyNode;
import dev.lowtide.dag.nodes.integer.OrNode;
import dev.lowtide.dag.nodes.integer.PopulationCountNode;
import dev.lowtide.dag.nodes.integer.ReverseNode;
import dev.lowtide.dag.nodes.integer.ShiftNode;
import dev.lowtide.dag.nodes.integer.SubtractBorrowNode;
import dev.lowtide.dag.nodes.integer.SubtractNode;
import dev.lowtide.dag.nodes.integer.XorNode;
import dev.lowtide.dag.nodes.memory.PointerAddNode;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Integer arithmetic, on the scalar unit where a node is scalar. */
final class IntegerPatterns {
  private IntegerPatterns() {}

  static void addTo(Patterns patterns) {
    patterns.both(AddNode.class, IntegerPatterns::add);
    patterns.both(SubtractNode.class, (node, s) -> plainSum(node, s, true));
    patterns.add(CarryNode.class, _ -> true, IntegerPatterns::withCarry);
    patterns.add(PointerAddNode.class, _ -> true, IntegerPatterns::pointerAdd);
    patterns.both(
        MultiplyNode.class, (node, s) -> binary(node, s, Opcode.S_MUL_I32, Opcode.V_MUL_LO_U32));
    patterns.some(
        Multiply24Node.class,
        IntegerPatterns::isPlainProduct,
        (node, s) ->
            binary(
                node,
                s,
                Opcode.S_MUL_I32,
                node.isSigned() ? Opcode.V_MUL_I32_I24 : Opcode.V_MUL_U32_U24));
    patterns.vector(
        MultiplyHighNode.class,
        (node, s) -> inOrder(node, s, node.isSigned() ? Opcode.V_MUL_HI_I32 : Opcode.V_MUL_HI_U32));
    patterns.both(
        MinMaxNode.class,
        (node, s) ->
            switch (node.attributes()) {
              case SLT -> binary(node, s, Opcode.S_MIN_I32, Opcode.V_MIN_I32);
              case SGT -> binary(node, s, Opcode.S_MAX_I32, Opcode.V_MAX_I32);
              case ULT -> binary(node, s, Opcode.S_MIN_U32, Opcode.V_MIN_U32);
              default -> binary(node, s, Opcode.S_MAX_U32, Opcode.V_MAX_U32);
            });

    patterns.both(
        AndNode.class,
        (node, s) ->
            node.bits() == 1
                ? masks(node, s, Opcode.S_AND_B64, Opcode.S_ANDN2_B64)
                : binary(node, s, Opcode.S_AND_B32, Opcode.V_AND_B32));
    patterns.both(
        OrNode.class,
        (node, s) ->
            node.bits() == 1
                ? masks(node, s, Opcode.S_OR_B64, Opcode.S_ORN2_B64)
                : binary(node, s, Opcode.S_OR_B32, Opcode.V_OR_B32));
    patterns.both(
        XorNode.class,
        (node, s) ->
            node.bits() == 1
                ? s.out().scalar(Opcode.S_XOR_B64, s.source(node.x()), s.source(node.y()))
                : binary(node, s, Opcode.S_XOR_B32, Opcode.V_XOR_B32));

    patterns.both(
        ShiftNode.class, (node, s) -> shift(node, s, ModularShiftNode.Direction.of(node)));
    patterns.both(ModularShiftNode.class, (node, s) -> shift(node, s, node.attributes()));
    patterns.vector(
        FunnelShiftRightNode.class, (node, s) -> inOrder(node, s, Opcode.V_ALIGNBIT_B32));

    patterns.some(
        FieldExtractNode.class,
        node -> node.offset().isConstant() && node.width().isConstant(),
        IntegerPatterns::fieldExtract);
    patterns.vector(FieldInsertNode.class, (node, s) -> inOrder(node, s, Opcode.V_BFI_B32));
    patterns.both(
        ReverseNode.class, (node, s) -> unary(node, s, Opcode.S_BREV_B32, Opcode.V_BFREV_B32));
    patterns.both(
        FindBitNode.class,
        (node, s) ->
            node.isFromTop()
                ? unary(node, s, Opcode.S_FLBIT_I32_B32, Opcode.V_FFBH_U32)
                : unary(node, s, Opcode.S_FF1_I32_B32, Opcode.V_FFBL_B32));
    patterns.both(
        PopulationCountNode.class,
        (node, s) ->
            s.isScalar(node)
                ? s.out().scalar(Opcode.S_BCNT1_I32_B32, s.source(node.x()))
                : s.vector()
                    .emit(Opcode.V_BCNT_U32_B32, s.source(node.x()), Operand.Immediate.of(0)));
  }

  private static Operand unary(UnaryNode node, Selection s, Opcode scalar, Opcode vector) {
    return s.isScalar(node)
        ? s.out().scalar(scalar, s.source(node.x()))
        : s.vector().emit(vector, s.source(node.x()));
  }

  /** An operation whose operands commute. */
  private static Operand binary(BinaryNode node, Selection s, Opcode scalar, Opcode vector) {
    Operand x = s.source(node.x());
    Operand y = s.source(node.y());
    return s.isScalar(node)
        ? s.out().scalar(scalar, x, y)
        : s.vector().either(vector, vector, x, y);
  }

  private static Operand inOrder(DagNode node, Selection s, Opcode opcode) {
    return s.vector().emit(opcode, node.operands().stream().map(s::source).toArray(Operand[]::new));
  }

  /** Logic on lane masks, which can invert its second operand for free. */
  private static Operand masks(LogicNode node, Selection s, Opcode plain, Opcode inverting) {
    for (int side = 0; side < 2; side++) {
      Value inverted = XorNode.inverted(node.operand(side));
      if (inverted != null) {
        return s.out().scalar(inverting, s.source(node.operand(1 - side)), s.source(inverted));
      }
    }
    return s.out().scalar(plain, s.source(node.x()), s.source(node.y()));
  }

  private static boolean isPlainProduct(Multiply24Node node) {
    return node.result().demandedBits() >> 24 == 0
        || node.operands().stream()
            .allMatch(x -> node.isSigned() ? x.fitsSigned(24) : x.fitsUnsigned(24));
  }

  private static Operand add(AddNode node, Selection s) {
    for (int side = 0; side < 2 && !s.isScalar(node); side++) {
      Value other = node.operand(1 - side);
      if (node.operand(side).node() instanceof Multiply24Node product
          && product.result().hasOneUse()
          && !s.isScalar(product)
          && product.block() == node.block()) {
        Opcode opcode = product.isSigned() ? Opcode.V_MAD_I32_I24 : Opcode.V_MAD_U32_U24;
        return s.vector()
            .emit(opcode, s.source(product.x()), s.source(product.y()), s.source(other));
      }
    }
    return plainSum(node, s, false);
  }

  private static Operand plainSum(BinaryNode node, Selection s, boolean subtracts) {
    return limb(s, s.isScalar(node), subtracts, s.source(node.x()), s.source(node.y()), null, false)
        .getFirst();
  }

  /** One dword of a sum or difference, and its carry: SCC if it is scalar, else a lane mask. */
  private static List<Operand.Register> limb(
      Selection s,
      boolean scalar,
      boolean subtracts,
      Operand x,
      Operand y,
      @Nullable Operand carry,
      boolean carryWanted) {
    if (scalar) {
      List<Operand.Register> results = List.of(s.out().variable(Bank.SCALAR, 1), s.out().scc());
      if (carry == null) {
        s.out().scalar(subtracts ? Opcode.S_SUB_U32 : Opcode.S_ADD_U32, List.copyOf(results), x, y);
      } else {
        s.out()
            .scalar(
                subtracts ? Opcode.S_SUBB_U32 : Opcode.S_ADDC_U32,
                List.copyOf(results),
                x,
                y,
                carry);
      }
      return results;
    }
    Opcode adds = carry == null ? Opcode.V_ADD_I32 : Opcode.V_ADDC_U32;
    Opcode forward = carry == null ? Opcode.V_SUB_I32 : Opcode.V_SUBB_U32;
    Opcode reversed = carry == null ? Opcode.V_SUBREV_I32 : Opcode.V_SUBBREV_U32;
    return s.vector()
        .withCarry(
            subtracts ? forward : adds, subtracts ? reversed : adds, x, y, carry, carryWanted);
  }

  private static void withCarry(CarryNode node, Selection s) {
    boolean scalar = s.isScalar(node);
    Operand carry =
        node.carryIn().is(0) ? null : scalar ? s.inScc(node.carryIn()) : s.source(node.carryIn());
    List<Operand.Register> results =
        limb(
            s,
            scalar,
            node instanceof SubtractBorrowNode,
            s.source(node.operand(0)),
            s.source(node.operand(1)),
            carry,
            node.result(1).isUsed());
    s.define(node.result(), results.getFirst());
    if (scalar) {
      s.defineCondition(node.result(1), results.getLast());
    } else {
      s.define(node.result(1), results.getLast());
    }
  }

  private static void pointerAdd(PointerAddNode node, Selection s) {
    BiFunction<Value, Integer, Operand> half =
        (value, index) -> s.out().source(List.of(s.dwords(value).get(index)));
    List<Operand.Register> low =
        limb(
            s,
            s.isScalar(node),
            false,
            half.apply(node.x(), 0),
            half.apply(node.y(), 0),
            null,
            true);
    List<Operand.Register> high =
        limb(
            s,
            s.isScalar(node),
            false,
            half.apply(node.x(), 1),
            half.apply(node.y(), 1),
            low.getLast(),
            false);
    s.define(node.result(), List.of(low.getFirst(), high.getFirst()));
  }

  private static Operand shift(BinaryNode node, Selection s, ModularShiftNode.Direction direction) {
    return switch (direction) {
      case LEFT ->
          node.bits() == 32
              ? shift(node, s, Opcode.S_LSHL_B32, Opcode.V_LSHL_B32, Opcode.V_LSHLREV_B32)
              : wideShift(node, s, Opcode.S_LSHL_B64, Opcode.V_LSHL_B64);
      case RIGHT ->
          node.bits() == 32
              ? shift(node, s, Opcode.S_LSHR_B32, Opcode.V_LSHR_B32, Opcode.V_LSHRREV_B32)
              : wideShift(node, s, Opcode.S_LSHR_B64, Opcode.V_LSHR_B64);
      case RIGHT_ARITHMETIC ->
          node.bits() == 32
              ? shift(node, s, Opcode.S_ASHR_I32, Opcode.V_ASHR_I32, Opcode.V_ASHRREV_I32)
              : wideShift(node, s, Opcode.S_ASHR_I64, Opcode.V_ASHR_I64);
    };
  }

  private static Operand shift(
      BinaryNode node, Selection s, Opcode scalar, Opcode vector, Opcode reversed) {
    Operand x = s.source(node.x());
    return s.isScalar(node)
        ? s.out().scalar(scalar, x, s.source(node.y()))
        : s.vector().either(vector, reversed, x, s.source(node.y()));
  }

  private static Operand wideShift(BinaryNode node, Selection s, Opcode scalar, Opcode vector) {
    Operand x = s.source(node.x());
    return s.isScalar(node)
        ? s.out().scalar(scalar, x, s.source(node.y()))
        : s.vector().emit(vector, 2, x, s.source(node.y()));
  }

  private static Operand fieldExtract(FieldExtractNode node, Selection s) {
    if (!s.isScalar(node)) {
      return inOrder(node, s, node.isSigned() ? Opcode.V_BFE_I32 : Opcode.V_BFE_U32);
    }
    Operand field =
        Operand.Immediate.of(
            (node.width().longValue() & 31) << 16 | (node.offset().longValue() & 31));
    return s.out()
        .scalar(
            node.isSigned() ? Opcode.S_BFE_I32 : Opcode.S_BFE_U32,
            s.source(node.operand(0)),
            field);
  }
}
