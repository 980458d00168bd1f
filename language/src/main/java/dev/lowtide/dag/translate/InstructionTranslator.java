package dev.lowtide.dag.translate;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.FreezeNodeGen;
import dev.lowtide.dag.nodes.floating.FloatDivideNodeGen;
import dev.lowtide.dag.nodes.memory.AtomicNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import dev.lowtide.dag.nodes.vector.InsertElementNode;
import dev.lowtide.dag.nodes.vector.ShuffleNode;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import java.util.function.IntFunction;

/** Makes the nodes of an instruction that is no phi and no terminator. */
final class InstructionTranslator {
  private final Translation translation;
  private final MemoryTranslator memory;

  InstructionTranslator(Translation translation) {
    this.translation = translation;
    this.memory = translation.memory();
  }

  void translate(Instruction instruction) {
    switch (instruction.operation()) {
      case Operation.Store store -> memory.store(instruction, store.access());
      case Operation.Fence fence -> Fences.emit(translation, fence.ordering(), fence.scope());
      case Operation.Call call ->
          Intrinsics.translate(new IntrinsicCall(translation, instruction, call));
      case Operation.CompareExchange exchange -> {
        Value expected = translation.value(instruction.operand(1));
        Value old =
            memory.atomic(
                instruction,
                AtomicNode.Update.COMPARE_EXCHANGE,
                Fences.ofBothOutcomes(exchange),
                translation.value(instruction.operand(2)),
                expected);
        translation.define(
            instruction, old, translation.builder().compare(Condition.EQ, old, expected));
      }
      default -> translation.define(instruction, value(instruction));
    }
  }

  private Value value(Instruction instruction) {
    Builder b = translation.builder();
    ValueType type = translation.type(instruction.type());
    IntFunction<Value> in = index -> translation.value(instruction.operand(index));
    return switch (instruction.operation()) {
      case Operation.IntBinary binary -> integer(b, binary.opcode(), in.apply(0), in.apply(1));
      case Operation.FloatBinary binary -> real(b, binary, in.apply(0), in.apply(1));
      case Operation.FloatNegate _ -> b.floatNegate(in.apply(0));
      case Operation.IntCompare compare ->
          b.compare(Condition.valueOf(compare.predicate().name()), in.apply(0), in.apply(1));
      case Operation.FloatCompare compare ->
          switch (compare.predicate()) {
            case FALSE -> b.constant(type, 0);
            case TRUE -> b.constant(type, 1);
            default ->
                b.compare(
                    Condition.valueOf("F" + compare.predicate().name()), in.apply(0), in.apply(1));
          };
      case Operation.Cast cast -> cast(b, instruction, cast.opcode(), type);
      case Operation.Select _ -> b.select(in.apply(0), in.apply(1), in.apply(2));
      case Operation.Freeze _ -> b.apply(FreezeNodeGen.create(), in.apply(0));
      case Operation.ExtractElement _ ->
          b.make(new ExtractElementNode(), type, in.apply(0), count(b, in.apply(1)));
      case Operation.InsertElement _ ->
          b.make(new InsertElementNode(), type, in.apply(0), in.apply(1), count(b, in.apply(2)));
      case Operation.ShuffleVector shuffle ->
          b.make(new ShuffleNode(shuffle.mask()), type, in.apply(0), in.apply(1));
      case Operation.ExtractValue extract ->
          instruction.operand(0) instanceof Parameter struct
              ? memory.member(struct, extract.indices())
              : translation.member(instruction.operand(0), extract.indices().getFirst());
      case Operation.GetElementPtr step -> memory.elementPointer(instruction, step.sourceType());
      case Operation.Alloca alloca -> memory.allocate(instruction, alloca);
      case Operation.Load load -> memory.load(instruction, load.access());
      case Operation.AtomicRmw atomic ->
          memory.atomic(instruction, update(atomic.opcode()), atomic.access(), in.apply(1));
      default -> throw translation.unsupported("`" + instruction + "`");
    };
  }

  /** A shift amount or an index as an i32. One that does not fit gives poison anyway. */
  static Value count(Builder b, Value amount) {
    return b.zeroExtend(amount, amount.type().withElement(ValueType.I32));
  }

  /** The error that an operation's flags allow, in units in the last place. */
  static float ulps(Flags flags) {
    return flags.has(Flag.AFN) ? Float.POSITIVE_INFINITY : flags.maxUlps();
  }

  private static Value integer(Builder b, Operation.IntOpcode opcode, Value x, Value y) {
    return switch (opcode) {
      case ADD -> b.add(x, y);
      case SUB -> b.subtract(x, y);
      case MUL -> b.multiply(x, y);
      case UDIV -> b.divide(false, x, y);
      case SDIV -> b.divide(true, x, y);
      case UREM -> b.remainder(false, x, y);
      case SREM -> b.remainder(true, x, y);
      case SHL -> b.shiftLeft(x, count(b, y));
      case LSHR -> b.shiftRight(x, count(b, y));
      case ASHR -> b.shiftRightArithmetic(x, count(b, y));
      case AND -> b.and(x, y);
      case OR -> b.or(x, y);
      case XOR -> b.xor(x, y);
    };
  }

  private static Value real(Builder b, Operation.FloatBinary binary, Value x, Value y) {
    return switch (binary.opcode()) {
      case FADD -> b.floatAdd(x, y);
      case FSUB -> b.floatSubtract(x, y);
      case FMUL -> b.floatMultiply(x, y);
      case FDIV -> b.apply(FloatDivideNodeGen.create(ulps(binary.flags())), x, y);
      case FREM -> throw new IllegalStateException("frem is a routine of the library");
    };
  }

  private Value cast(
      Builder b, Instruction instruction, Operation.CastOpcode opcode, ValueType type) {
    IrValue source = instruction.operand(0);
    return switch (opcode) {
      case TRUNC, ZEXT, PTRTOINT, INTTOPTR -> b.zeroExtend(translation.value(source), type);
      case SEXT -> b.signExtend(translation.value(source), type);
      case FPTRUNC, FPEXT -> b.floatResize(translation.value(source), type);
      case FPTOUI, FPTOSI ->
          b.floatToInteger(opcode == Operation.CastOpcode.FPTOSI, translation.value(source), type);
      case UITOFP, SITOFP ->
          b.integerToFloat(opcode == Operation.CastOpcode.SITOFP, translation.value(source), type);
      case BITCAST -> b.bitcast(memory.base(source, instruction), type);
      case ADDRSPACECAST -> memory.castAddressSpace(instruction);
    };
  }

  private static AtomicNode.Update update(Operation.AtomicOpcode opcode) {
    return switch (opcode) {
      case XCHG -> AtomicNode.Update.EXCHANGE;
      case ADD -> AtomicNode.Update.ADD;
      case SUB -> AtomicNode.Update.SUBTRACT;
      case AND -> AtomicNode.Update.AND;
      case OR -> AtomicNode.Update.OR;
      case XOR -> AtomicNode.Update.XOR;
      case MIN -> AtomicNode.Update.SIGNED_MINIMUM;
      case MAX -> AtomicNode.Update.SIGNED_MAXIMUM;
      case UMIN -> AtomicNode.Update.UNSIGNED_MINIMUM;
      case UMAX -> AtomicNode.Update.UNSIGNED_MAXIMUM;
      case UINC_WRAP -> AtomicNode.Update.INCREMENT;
      case UDEC_WRAP -> AtomicNode.Update.DECREMENT;
      default -> throw new IllegalStateException(opcode + " is a loop by now");
    };
  }
}
