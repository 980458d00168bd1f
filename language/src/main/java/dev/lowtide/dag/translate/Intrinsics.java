package dev.lowtide.dag.translate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.amdgpu.DivisionStepNode;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.ExchangeNode;
import dev.lowtide.dag.nodes.control.MessageNode;
import dev.lowtide.dag.nodes.control.OfferNode;
import dev.lowtide.dag.nodes.control.OutputNode;
import dev.lowtide.dag.nodes.control.RetireNode;
import dev.lowtide.dag.nodes.control.TrapNode;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.integer.Arithmetic;
import dev.lowtide.dag.nodes.integer.OverflowNodeGen;
import dev.lowtide.dag.nodes.memory.BarrierNode;
import dev.lowtide.dag.nodes.memory.FenceNode;
import dev.lowtide.ir.Export;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Translates the intrinsics that have effects or several results, and hands the rest on. */
final class Intrinsics {
  private Intrinsics() {}

  static void translate(IntrinsicCall call) {
    Translation translation = call.translation();
    Builder b = translation.builder();
    WorkItemIntrinsic query = WorkItemIntrinsic.of(call.instruction());
    if (query != null) {
      if (translation.placement().shader() != null
          && query.kind() != WorkItemIntrinsic.Kind.BARRIER) {
        throw translation.unsupported(call.call().callee() + " in a shader");
      }
      workItem(b, call, query);
      return;
    }
    String name = call.name();
    switch (name) {
      case "trap", "debugtrap", "ubsantrap" -> effect(translation, new TrapNode());
      case "amdgcn.s.waitcnt", "amdgcn.wave.barrier" -> effect(translation, new FenceNode(false));
      case "amdgcn.exp", "amdgcn.exp.compr", "r600.store.swizzle" ->
          ShaderTranslator.export(call, requireNonNull(Export.of(call.instruction())));
      case "lowtide.offer" -> output(call, new OfferNode(), call.x());
      case "lowtide.retire" -> output(call, new RetireNode(), call.x());
      case "lowtide.exchange.first",
          "lowtide.exchange.lane",
          "lowtide.exchange.swizzle",
          "lowtide.exchange.ballot" ->
          exchange(b, call);
      case "amdgcn.s.sendmsg", "amdgcn.s.sendmsghalt" -> {
        ShaderTranslator.requireGpu(call, Gpu.SI);
        var content = new MessageNode.Content(call.immediate(0) & 0xffff, name.endsWith("halt"));
        output(call, new MessageNode(content), call.y());
      }
      case "amdgcn.div.scale" -> {
        ShaderTranslator.requireGpu(call, Gpu.SI);
        var kind =
            call.immediate(2) != 0
                ? DivisionStepNode.Kind.NUMERATOR
                : DivisionStepNode.Kind.DENOMINATOR;
        translation.define(
            call.instruction(),
            b.apply(new DivisionStepNode(kind), call.x(), call.y()),
            b.make(
                new DivisionStepNode(DivisionStepNode.Kind.IS_SCALED),
                ValueType.I1,
                call.x(),
                call.y()));
      }

      case "amdgcn.groupstaticsize" ->
          translation.define(call.instruction(), b.i32(translation.placement().allLocalBytes()));
      case "amdgcn.cvt.pkrtz" ->
          translation.define(call.instruction(), ShaderTranslator.packHalves(b, call));
      case "r600.dot4" ->
          translation.define(call.instruction(), ShaderTranslator.dotProduct(b, call));
      case "frexp" ->
          translation.define(
              call.instruction(),
              FloatPartNode.fraction(b, call.x()),
              b.signExtend(
                  FloatPartNode.exponent(b, call.x()),
                  translation.type(call.instruction().type().member(1))));
      case "vector.deinterleave2", "experimental.vector.deinterleave2" ->
          translation.define(
              call.instruction(),
              VectorIntrinsics.everyOther(b, call.x(), 0),
              VectorIntrinsics.everyOther(b, call.x(), 1));
      case "sincos" ->
          translation.define(
              call.instruction(),
              FloatIntrinsics.elementary(b, call, ElementaryNode.Kind.SIN),
              FloatIntrinsics.elementary(b, call, ElementaryNode.Kind.COS));
      case "modf" -> {
        Value whole = b.round(Rounding.TOWARD_ZERO, call.x());
        Value rest =
            b.select(
                b.compare(Condition.FOEQ, whole, call.x()),
                b.floatConstant(whole.type(), 0),
                b.floatSubtract(call.x(), whole));
        translation.define(call.instruction(), b.copySign(rest, call.x()), whole);
      }
      case "sadd.with.overflow", "uadd.with.overflow" -> withOverflow(b, call, Arithmetic.ADD);
      case "ssub.with.overflow", "usub.with.overflow" -> withOverflow(b, call, Arithmetic.SUBTRACT);
      case "smul.with.overflow", "umul.with.overflow" -> withOverflow(b, call, Arithmetic.MULTIPLY);
      default -> translation.define(call.instruction(), value(b, call));
    }
  }

  private static Value value(Builder b, IntrinsicCall call) {
    if (call.name().startsWith(DirectedFloats.PREFIX)) {
      return DirectedFloats.translate(b, call);
    }
    Value value = IntegerIntrinsics.translate(b, call);
    value = value != null ? value : FloatIntrinsics.translate(b, call);
    value = value != null ? value : VectorIntrinsics.translate(b, call);
    value = value != null ? value : HardwareIntrinsics.translate(b, call);
    value = value != null ? value : GraphicsIntrinsics.translate(b, call);
    if (value == null) {
      throw call.translation().unsupported("the intrinsic " + call.call().callee());
    }
    return value;
  }

  private static void effect(Translation translation, DagNode blank) {
    translation.addEffect(translation.builder().make(blank, ValueType.CHAIN, translation.chain()));
  }

  private static void output(IntrinsicCall call, OutputNode blank, Value dword) {
    Translation translation = call.translation();
    translation.addEffect(blank.on(translation.builder(), translation.chain(), List.of(dword)));
  }

  private static void exchange(Builder b, IntrinsicCall call) {
    Translation translation = call.translation();
    String kind = call.name().substring(call.name().lastIndexOf('.') + 1);
    Value selector = call.instruction().operands().size() > 1 ? call.y() : b.i32(0);
    DagNode exchange =
        b.make(
            new ExchangeNode(ExchangeNode.Kind.valueOf(kind.toUpperCase(Locale.ROOT))),
            List.of(call.type(), ValueType.CHAIN),
            List.of(translation.chain(), call.x(), selector));
    translation.addEffect(exchange.result(1));
    translation.define(call.instruction(), exchange.result());
  }

  private static void withOverflow(Builder b, IntrinsicCall call, Arithmetic arithmetic) {
    DagNode overflow = OverflowNodeGen.create(arithmetic, call.name().startsWith("s"));
    call.translation()
        .define(
            call.instruction(),
            arithmetic.wrapping(b, call.x(), call.y()),
            b.make(overflow, call.x().type().withElement(ValueType.I1), call.x(), call.y()));
  }

  private static void workItem(Builder b, IntrinsicCall call, WorkItemIntrinsic query) {
    Consumer<LaunchValue> define =
        first ->
            call.translation()
                .define(
                    call.instruction(), b.launchValue(first.in(query.dimension()), ValueType.I32));
    switch (query.kind()) {
      case LOCAL_ID -> define.accept(LaunchValue.LOCAL_ID_X);
      case GROUP_ID -> define.accept(LaunchValue.GROUP_ID_X);
      case LOCAL_SIZE -> define.accept(LaunchValue.LOCAL_SIZE_X);
      case GLOBAL_SIZE -> define.accept(LaunchValue.GLOBAL_SIZE_X);
      case GROUP_COUNT -> define.accept(LaunchValue.GROUP_COUNT_X);
      case BARRIER -> effect(call.translation(), new BarrierNode());
      case DISPATCH_POINTER, KERNARG_POINTER, IMPLICIT_ARGUMENT_POINTER ->
          call.translation().memory().launchPointer(call.instruction(), query.kind());
    }
  }
}
