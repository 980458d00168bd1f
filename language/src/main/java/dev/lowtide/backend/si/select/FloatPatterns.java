package dev.lowtide.backend.si.select;

import dev.lowtide.backend.amdgpu.DirectedNode;
import dev.lowtide.backend.amdgpu.DivisionStepNode;
import dev.lowtide.backend.amdgpu.EstimateNode;
import dev.lowtide.backend.amdgpu.LegacyMinMaxNode;
import dev.lowtide.backend.amdgpu.PiSegmentNode;
import dev.lowtide.backend.amdgpu.UnfusedMultiplyAddNode;
import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.convert.FloatExtendNode;
import dev.lowtide.dag.nodes.convert.FloatNarrowNode;
import dev.lowtide.dag.nodes.convert.FloatToHalfNode;
import dev.lowtide.dag.nodes.convert.FloatToIntegerNode;
import dev.lowtide.dag.nodes.convert.HalfToFloatNode;
import dev.lowtide.dag.nodes.convert.IntegerToFloatNode;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNode;
import dev.lowtide.dag.nodes.floating.FloatAddNode;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNode;
import dev.lowtide.dag.nodes.floating.FloatMultiplyNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.FusedMultiplyAddNode;
import dev.lowtide.dag.nodes.floating.RoundNode;
import dev.lowtide.dag.nodes.floating.ScaleNode;
import java.util.ArrayList;
import java.util.List;

/** Float arithmetic, which only the vector unit has. */
final class FloatPatterns {
  /** The classes of {@code v_cmp_class} other than NaN and infinity. */
  private static final int FINITE = 0x1f8;

  private FloatPatterns() {}

  static void addTo(Patterns patterns) {
    patterns.vector(FloatAddNode.class, FloatPatterns::add);
    patterns.vector(
        FloatMultiplyNode.class,
        (node, s) -> commuting(node, s, Opcode.V_MUL_F32, Opcode.V_MUL_F64));
    patterns.vector(
        FloatMinMaxNode.class,
        (node, s) ->
            node.isMaximum()
                ? commuting(node, s, Opcode.V_MAX_F32, Opcode.V_MAX_F64)
                : commuting(node, s, Opcode.V_MIN_F32, Opcode.V_MIN_F64));
    patterns.vector(
        FusedMultiplyAddNode.class,
        (node, s) -> byWidth(node, s, Opcode.V_FMA_F32, Opcode.V_FMA_F64));
    patterns.vector(
        LegacyMinMaxNode.class,
        (node, s) ->
            emit(node, s, node.isMaximum() ? Opcode.V_MAX_LEGACY_F32 : Opcode.V_MIN_LEGACY_F32));
    patterns.vector(UnfusedMultiplyAddNode.class, (node, s) -> emit(node, s, Opcode.V_MAD_F32));
    patterns.vector(
        ScaleNode.class, (node, s) -> byWidth(node, s, Opcode.V_LDEXP_F32, Opcode.V_LDEXP_F64));
    patterns.vector(DirectedNode.class, FloatPatterns::directed);
    patterns.vector(PiSegmentNode.class, (node, s) -> emit(node, s, Opcode.V_TRIG_PREOP_F64));
    patterns.vector(DivisionStepNode.class, FloatPatterns::divisionStep);
    patterns.add(FloatPartNode.class, _ -> false, FloatPatterns::part);
    patterns.add(
        FloatNegateNode.class,
        _ -> true,
        (node, s) -> onSignBit(node, s, Opcode.S_XOR_B32, Opcode.V_XOR_B32, 0x80000000L));
    patterns.add(
        FloatAbsoluteNode.class,
        _ -> true,
        (node, s) -> onSignBit(node, s, Opcode.S_AND_B32, Opcode.V_AND_B32, 0x7fffffffL));
    patterns.vector(
        RoundNode.class,
        (node, s) ->
            emit(
                node,
                s,
                switch (node.attributes()) {
                  case DOWN -> Opcode.V_FLOOR_F32;
                  case UP -> Opcode.V_CEIL_F32;
                  case TOWARD_ZERO -> Opcode.V_TRUNC_F32;
                  default -> Opcode.V_RNDNE_F32;
                }));
    patterns.vector(
        EstimateNode.class,
        (node, s) ->
            switch (node.attributes()) {
              case RECIPROCAL -> byWidth(node, s, Opcode.V_RCP_F32, Opcode.V_RCP_F64);
              case RECIPROCAL_ROOT -> byWidth(node, s, Opcode.V_RSQ_F32, Opcode.V_RSQ_F64);
              case SQUARE_ROOT -> byWidth(node, s, Opcode.V_SQRT_F32, Opcode.V_SQRT_F64);
              case EXP2 -> emit(node, s, Opcode.V_EXP_F32);
              case LOG2 -> emit(node, s, Opcode.V_LOG_F32);
              case SINE -> emit(node, s, Opcode.V_SIN_F32);
              case COSINE -> emit(node, s, Opcode.V_COS_F32);
            });

    patterns.vector(FloatExtendNode.class, (node, s) -> emit(node, s, Opcode.V_CVT_F64_F32));
    patterns.vector(FloatNarrowNode.class, (node, s) -> emit(node, s, Opcode.V_CVT_F32_F64));
    patterns.vector(FloatToHalfNode.class, (node, s) -> emit(node, s, Opcode.V_CVT_F16_F32));
    // A constant operand of this instruction would be read as a half.
    patterns.vector(
        HalfToFloatNode.class,
        (node, s) -> s.vector().emit(Opcode.V_CVT_F32_F16, s.inVectorRegisters(node.x())));
    patterns.vector(
        IntegerToFloatNode.class,
        (node, s) ->
            node.isSigned()
                ? byWidth(node, s, Opcode.V_CVT_F32_I32, Opcode.V_CVT_F64_I32)
                : byWidth(node, s, Opcode.V_CVT_F32_U32, Opcode.V_CVT_F64_U32));
    patterns.vector(
        FloatToIntegerNode.class,
        (node, s) ->
            node.isSigned()
                ? byWidth(node, s, Opcode.V_CVT_I32_F32, Opcode.V_CVT_I32_F64)
                : byWidth(node, s, Opcode.V_CVT_U32_F32, Opcode.V_CVT_U32_F64));
  }

  private static Operand.Register emit(DagNode node, Selection s, Opcode opcode) {
    return s.vector()
        .emit(
            opcode,
            Selection.size(node.result()),
            node.operands().stream().map(s::floatSource).toArray(Operand[]::new));
  }

  private static Operand.Register byWidth(DagNode node, Selection s, Opcode single, Opcode wide) {
    return emit(node, s, node.bits() == 64 || node.operand(0).bits() == 64 ? wide : single);
  }

  private static Operand commuting(BinaryNode node, Selection s, Opcode single, Opcode wide) {
    return node.bits() == 64
        ? emit(node, s, wide)
        : s.vector().either(single, single, s.floatSource(node.x()), s.floatSource(node.y()));
  }

  /** A subtraction has a short encoding, which a sum with a modifier does not. */
  private static Operand add(FloatAddNode node, Selection s) {
    for (int side = 0; side < 2 && node.bits() == 32; side++) {
      if (node.operand(side).node() instanceof FloatNegateNode negated) {
        return s.vector()
            .either(
                Opcode.V_SUB_F32,
                Opcode.V_SUBREV_F32,
                s.floatSource(node.operand(1 - side)),
                s.floatSource(negated.x()));
      }
    }
    return commuting(node, s, Opcode.V_ADD_F32, Opcode.V_ADD_F64);
  }

  /** Sets the mode for one instruction. In a run of those with one mode, it is set once. */
  private static Operand directed(DirectedNode node, Selection s) {
    int mode =
        switch (node.attributes().rounding()) {
          case UP -> 0b0101;
          case DOWN -> 0b1010;
          default -> 0b1111;
        };
    List<MachineInstruction> code = s.out().block().instructions();
    if (!code.isEmpty() && code.getLast().is(Opcode.SET_ROUNDING)) {
      code.removeLast();
    }
    int current =
        code.reversed().stream()
            .filter(earlier -> earlier.is(Opcode.SET_ROUNDING))
            .mapToInt(MachineInstruction::immediate)
            .findFirst()
            .orElse(0);
    if (current != mode) {
      s.out().add(MachineInstruction.control(Opcode.SET_ROUNDING, mode));
    }
    Operand result =
        switch (node.attributes().kind()) {
          case ADD -> byWidth(node, s, Opcode.V_ADD_F32, Opcode.V_ADD_F64);
          case MULTIPLY -> byWidth(node, s, Opcode.V_MUL_F32, Opcode.V_MUL_F64);
          case FUSED_MULTIPLY_ADD -> byWidth(node, s, Opcode.V_FMA_F32, Opcode.V_FMA_F64);
          case SCALE -> byWidth(node, s, Opcode.V_LDEXP_F32, Opcode.V_LDEXP_F64);
          case NARROW -> emit(node, s, Opcode.V_CVT_F32_F64);
        };
    s.out().add(MachineInstruction.control(Opcode.SET_ROUNDING, 0));
    return result;
  }

  /** VCC takes the one scalar operand that the last step may have, and the first one sets it. */
  private static Operand divisionStep(DivisionStepNode node, Selection s) {
    Emitter out = s.out();
    boolean isWide = node.operand(0).bits() == 64;
    Operand.Register result = out.variable(Bank.VECTOR, isWide ? 2 : 1);
    Operand x = s.inVectorRegisters(node.operand(0));
    Operand y = s.inVectorRegisters(node.operand(1));
    Operand.Register vcc = out.kernel().pinned(Variable.Kind.FIXED, Bank.SCALAR, Operand.VCC, 2);
    if (node.attributes() == DivisionStepNode.Kind.FINISH) {
      Operand z = s.inVectorRegisters(node.operand(2));
      out.add(MachineInstruction.copy(vcc, s.source(node.operand(3))));
      out.add(
          isWide ? Opcode.V_DIV_FMAS_F64 : Opcode.V_DIV_FMAS_F32, List.of(result), x, y, z, vcc);
      return result;
    }
    Operand scaled = node.attributes() == DivisionStepNode.Kind.NUMERATOR ? x : y;
    out.add(
        isWide ? Opcode.V_DIV_SCALE_F64 : Opcode.V_DIV_SCALE_F32,
        List.of(result, vcc),
        scaled,
        y,
        x);
    return node.attributes() == DivisionStepNode.Kind.IS_SCALED
        ? out.copied(Emitter.dwords(vcc), Bank.SCALAR)
        : result;
  }

  private static void onSignBit(
      UnaryNode node, Selection s, Opcode scalar, Opcode vector, long mask) {
    List<Operand> dwords = new ArrayList<>(s.dwords(node.x()));
    Operand top = s.out().source(List.of(dwords.removeLast()));
    Operand bits = Operand.Immediate.of(mask);
    dwords.add(
        s.isScalar(node) ? s.out().scalar(scalar, top, bits) : s.vector().emit(vector, bits, top));
    s.define(node.result(), dwords);
  }

  /** SI's instructions differ from {@code frexp} on infinity and NaN, so those go round them. */
  private static void part(FloatPartNode node, Selection s) {
    boolean isFraction = node.type().isFloat();
    Operand.Register part =
        isFraction
            ? byWidth(node, s, Opcode.V_FREXP_MANT_F32, Opcode.V_FREXP_MANT_F64)
            : byWidth(node, s, Opcode.V_FREXP_EXP_I32_F32, Opcode.V_FREXP_EXP_I32_F64);
    Operand finite =
        s.vector()
            .test(
                node.x().bits() == 32 ? Opcode.V_CMP_CLASS_F32 : Opcode.V_CMP_CLASS_F64,
                s.floatSource(node.x()),
                Operand.Immediate.of(FINITE));
    List<Operand> dwords = new ArrayList<>();
    for (int index = 0; index < part.size(); index++) {
      Operand otherwise =
          isFraction
              ? s.out().source(List.of(s.dwords(node.x()).get(index)))
              : Operand.Immediate.of(0);
      dwords.add(s.vector().select(finite, part.dword(index), otherwise));
    }
    s.define(node.result(), dwords);
  }
}
