package dev.lowtide.ir;

import dev.lowtide.base.SourceLocation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Appends new instructions to a block. */
public class IrBuilder {
  private BasicBlock block;
  private SourceLocation location;
  private @Nullable SourceLocation sourceLine;

  public IrBuilder(BasicBlock block, SourceLocation location) {
    this.block = block;
    this.location = location;
  }

  public final BasicBlock block() {
    return block;
  }

  /** Goes on at the end of another block. */
  public final void moveTo(BasicBlock next) {
    block = next;
  }

  /** Lets new instructions stand where {@code origin} does in the input. */
  public final void locateAt(Instruction origin) {
    location = origin.location();
    sourceLine = origin.sourceLine();
  }

  public Instruction add(Instruction instruction) {
    block.instructions().add(instruction);
    return instruction;
  }

  /** An instruction that is in no block yet. */
  public final Instruction create(Operation operation, IrType type, IrValue... operands) {
    Instruction instruction = Instruction.of(operation, type, location, operands);
    instruction.setSourceLine(sourceLine);
    return instruction;
  }

  public final Instruction createPhi(IrType type, IrValue... operands) {
    return create(new Operation.Phi(Flags.NONE), type, operands);
  }

  public final Instruction emit(Operation operation, IrType type, IrValue... operands) {
    return add(create(operation, type, operands));
  }

  public final Instruction binary(Operation.IntOpcode opcode, IrValue left, IrValue right) {
    return emit(new Operation.IntBinary(opcode, Flags.NONE), left.type(), left, right);
  }

  /** The same, of a scalar and a constant. */
  public final Instruction binary(Operation.IntOpcode opcode, IrValue left, long right) {
    return binary(opcode, left, Constant.of((IrType.IntType) left.type(), right));
  }

  public final Instruction compare(Operation.IntPredicate predicate, IrValue left, IrValue right) {
    return emit(new Operation.IntCompare(predicate, Flags.NONE), IrType.I1, left, right);
  }

  public final Instruction select(IrValue condition, IrValue ifTrue, IrValue ifFalse) {
    return emit(new Operation.Select(Flags.NONE), ifTrue.type(), condition, ifTrue, ifFalse);
  }

  public final IrValue cast(Operation.CastOpcode opcode, IrValue value, IrType type) {
    return value.type().equals(type)
        ? value
        : emit(new Operation.Cast(opcode, Flags.NONE), type, value);
  }

  /**
   * The same bits in another type of their width. Unlike a bitcast, it takes and gives pointers.
   */
  public final IrValue reinterpret(IrValue value, IrType type, DataLayout layout) {
    UnaryOperator<IrType> plain =
        given ->
            given.scalar() instanceof IrType.PointerType pointer
                ? given.withScalar(new IrType.IntType(layout.bits(pointer)))
                : given;
    IrValue bits = cast(Operation.CastOpcode.PTRTOINT, value, plain.apply(value.type()));
    return cast(
        Operation.CastOpcode.INTTOPTR,
        cast(Operation.CastOpcode.BITCAST, bits, plain.apply(type)),
        type);
  }

  /** {@code x} if {@code x predicate y}, else {@code y}. */
  public final Instruction pick(Operation.IntPredicate predicate, IrValue x, IrValue y) {
    return select(compare(predicate, x, y), x, y);
  }

  /** Extends or truncates an integer. */
  public final IrValue resize(boolean signed, IrValue value, IrType type) {
    var target = (IrType.IntType) type.scalar();
    if (value instanceof Constant.IntConstant known) {
      return new Constant.IntConstant(target, signed ? known.signed() : known.value());
    }
    boolean narrows = target.bits() < ((IrType.IntType) value.type().scalar()).bits();
    return cast(
        narrows
            ? Operation.CastOpcode.TRUNC
            : signed ? Operation.CastOpcode.SEXT : Operation.CastOpcode.ZEXT,
        value,
        type);
  }

  /** An element of a vector; a scalar itself. */
  public final IrValue lane(IrValue value, int lane) {
    if (!(value.type() instanceof IrType.VectorType vector)) {
      return value;
    }
    return value instanceof Constant known
        ? known.member(lane)
        : emit(
            new Operation.ExtractElement(), vector.element(), value, Constant.of(IrType.I32, lane));
  }

  public final IrValue vector(List<IrValue> lanes) {
    IrValue vector =
        new Constant.Undef(new IrType.VectorType(lanes.getFirst().type(), lanes.size()));
    for (int lane = 0; lane < lanes.size(); lane++) {
      vector =
          emit(
              new Operation.InsertElement(),
              vector.type(),
              vector,
              lanes.get(lane),
              Constant.of(IrType.I32, lane));
    }
    return vector;
  }

  /** Computes an instruction's value from scalar operands, element by element if it is a vector. */
  public final IrValue lanewise(Instruction instruction, Function<List<IrValue>, IrValue> scalar) {
    List<IrValue> lanes = new ArrayList<>();
    for (int index = 0; index < instruction.type().lanes(); index++) {
      int lane = index;
      lanes.add(
          scalar.apply(
              instruction.operands().stream().map(operand -> lane(operand, lane)).toList()));
    }
    return instruction.type() instanceof IrType.VectorType ? vector(lanes) : lanes.getFirst();
  }

  /** The operation that calls the intrinsic with this full name on such arguments. */
  public final Operation.Call callOf(String name, Flags flags, IrType type, IrValue... arguments) {
    List<Parameter> parameters =
        IntStream.range(0, arguments.length)
            .mapToObj(
                index ->
                    new Parameter(index, arguments[index].type(), "", Parameter.Attributes.NONE))
            .toList();
    return new Operation.Call(
        new IrFunction(name, "", type, parameters, location), flags, List.of(), List.of());
  }

  public final Instruction call(String intrinsic, IrType type, IrValue... arguments) {
    return emit(callOf(intrinsic, Flags.NONE, type, arguments), type, arguments);
  }

  /** An entry of a small table, in the type of the index. Past the end, it is the first entry. */
  public final IrValue lookUp(IrValue index, int size, IntUnaryOperator table) {
    var type = (IrType.IntType) index.type();
    if (index instanceof Constant.IntConstant known) {
      boolean isInside = known.value().compareTo(BigInteger.valueOf(size)) < 0;
      return Constant.of(type, table.applyAsInt(isInside ? known.value().intValue() : 0));
    }
    IrValue entry = Constant.of(type, table.applyAsInt(0));
    for (int at = 1; at < size; at++) {
      if (table.applyAsInt(at) != table.applyAsInt(0)) {
        entry =
            select(
                compare(Operation.IntPredicate.EQ, index, Constant.of(type, at)),
                Constant.of(type, table.applyAsInt(at)),
                entry);
      }
    }
    return entry;
  }

  /** The name of the intrinsic that an instruction calls; otherwise empty. */
  public static String intrinsicOf(Instruction instruction) {
    return instruction.operation() instanceof Operation.Call call ? call.intrinsic() : "";
  }

  public final IrValue offset(IrValue pointer, IrValue bytes) {
    return emit(new Operation.GetElementPtr(IrType.I8, Flags.NONE), pointer.type(), pointer, bytes);
  }

  public final IrValue offset(IrValue pointer, long bytes) {
    return bytes == 0 ? pointer : offset(pointer, Constant.of(IrType.I32, bytes));
  }

  public final Instruction load(IrType type, IrValue pointer, MemoryAccess access) {
    return emit(new Operation.Load(access, List.of()), type, pointer);
  }

  public final Instruction store(IrValue value, IrValue pointer, MemoryAccess access) {
    return emit(new Operation.Store(access), IrType.VOID, value, pointer);
  }

  public final void jump(BasicBlock target) {
    emit(new Operation.Jump(), IrType.VOID).blocks().add(target);
  }

  public final void branch(IrValue condition, BasicBlock ifTrue, BasicBlock ifFalse) {
    emit(new Operation.Branch(), IrType.VOID, condition).blocks().addAll(List.of(ifTrue, ifFalse));
  }

  public static IrValue removeInput(Instruction phi, BasicBlock predecessor) {
    int index = phi.blocks().indexOf(predecessor);
    phi.blocks().remove(index);
    return phi.operands().remove(index);
  }

  public static void addInput(Instruction phi, IrValue value, BasicBlock predecessor) {
    phi.operands().add(value);
    phi.blocks().add(predecessor);
  }
}
