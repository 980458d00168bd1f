package dev.lowtide.reference;

import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.ArrayType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.Alloca;
import dev.lowtide.ir.Operation.AtomicOpcode;
import dev.lowtide.ir.Operation.AtomicRmw;
import dev.lowtide.ir.Operation.CompareExchange;
import dev.lowtide.ir.Operation.GetElementPtr;
import dev.lowtide.ir.Operation.IntOpcode;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Translates the instructions that allocate, address and touch memory. */
final class MemoryOperations {
  private MemoryOperations() {}

  static List<Scalar> translate(Assembler a, List<List<Scalar>> operands) {
    Instruction source = a.source();
    return switch (source.operation()) {
      case Alloca alloca ->
          List.of(
              allocate(
                  a,
                  source.name(),
                  alloca.allocatedType(),
                  operands.getFirst().getFirst(),
                  a.layout().alignment(alloca),
                  a.resultBits()));
      case Load load -> {
        Place place =
            place(
                a,
                ShaderOperations.resolve(a, source.operand(0).type(), operands.get(0)),
                load.access(),
                source.type());
        yield a.within(
            load.ranges(),
            load.access().isAtomic()
                ? atomic(a, place, source.type(), null)
                : load(a, place, source.type()));
      }
      case Store store -> {
        IrType type = source.operand(0).type();
        Place place = place(a, operands.get(1), store.access(), type);
        if (store.access().isAtomic()) {
          atomic(a, place, type, (_, _) -> operands.getFirst());
        } else {
          store(a, place, type, operands.getFirst());
        }
        yield List.of();
      }
      case AtomicRmw rmw ->
          atomic(
              a,
              place(a, operands.get(0), rmw.access(), source.type()),
              source.type(),
              (inner, old) ->
                  Assembler.lanewise(
                      List.of(old, operands.get(1)),
                      x -> update(inner, rmw.opcode(), x.get(0), x.get(1))));
      case CompareExchange exchange -> compareExchange(a, exchange, operands);
      default -> throw new IllegalArgumentException("no memory operation: " + source);
    };
  }

  static Scalar allocate(
      Assembler a, String name, IrType type, Scalar count, int alignment, int pointerBits) {
    Scalar result = a.fresh(pointerBits);
    long size = a.layout().allocationSize(type);
    a.emit(
        new MemorySteps.Allocate(
            a.source(), a.nameOfPrivate(name), result.slot(), count.slot(), size, alignment));
    return result;
  }

  /** One lane of a {@code getelementptr}. */
  static Scalar address(Assembler a, GetElementPtr address, List<Scalar> operands) {
    DataLayout layout = a.layout();
    Scalar pointer = operands.getFirst();
    IrType indexed = new ArrayType(address.sourceType(), 0);
    Scalar pendingIndex = null;
    long pendingStride = 0;
    long constant = 0;
    for (int i = 1; i < operands.size(); i++) {
      IrValue index = a.source().operand(i);
      int member = indexed instanceof StructType ? ((IntConstant) index).value().intValue() : 0;
      if (indexed instanceof StructType) {
        constant += layout.offset(indexed, member);
      } else if (index instanceof IntConstant known) {
        constant +=
            Bits.signed(known.signed().longValue(), pointer.bits()) * layout.stride(indexed);
      } else {
        pointer =
            pendingIndex == null ? pointer : advance(a, pointer, pendingIndex, pendingStride, 0);
        pendingIndex =
            a.resize(operands.get(i), Math.min(operands.get(i).bits(), pointer.bits()), true);
        pendingStride = layout.stride(indexed);
      }
      indexed = indexed.member(member);
    }
    return advance(
        a,
        pointer,
        pendingIndex == null ? a.constant(1, 0) : pendingIndex,
        pendingStride,
        constant);
  }

  static Scalar advance(Assembler a, Scalar pointer, Scalar index, long stride, long constant) {
    Flags flags = a.source().operation().flags();
    boolean mustNotWrap =
        pointer.bits() == 32 && (flags.has(Flag.INBOUNDS) || flags.has(Flag.NUSW));
    Scalar result = a.fresh(pointer.bits());
    a.emit(
        new MemorySteps.Advance(
            a.source(), result, pointer.slot(), index, stride, constant, mustNotWrap));
    return result;
  }

  static List<Scalar> load(Assembler a, Place place, IrType type) {
    DataLayout layout = a.layout();
    if (isStoredByMembers(layout, type)) {
      List<Scalar> members = new ArrayList<>();
      for (int i = 0; i < type.memberCount(); i++) {
        members.addAll(load(a, place.plus(layout.offset(type, i)), type.member(i)));
      }
      return members;
    }
    Scalar whole = a.fresh(layout.bits(type));
    for (int i = 0; i < whole.words(); i++) {
      a.emit(new MemorySteps.Read(place.plus(8L * i), whole.slot() + i, whole.word(i).bits()));
    }
    return a.repack(List.of(whole), type.lanes());
  }

  static void store(Assembler a, Place place, IrType type, List<Scalar> value) {
    DataLayout layout = a.layout();
    if (!isStoredByMembers(layout, type)) {
      Scalar whole = a.repack(value, 1).getFirst();
      for (int i = 0; i < whole.words(); i++) {
        a.emit(new MemorySteps.Write(place.plus(8L * i), whole.slot() + i, whole.word(i).bits()));
      }
      return;
    }
    int first = 0;
    for (int i = 0; i < type.memberCount(); i++) {
      IrType member = type.member(i);
      long offset = layout.offset(type, i);
      store(a, place.plus(offset), member, value.subList(first, first + Shapes.count(member)));
      first += Shapes.count(member);
      long end = offset + layout.storeSize(member);
      long next = i + 1 < type.memberCount() ? layout.offset(type, i + 1) : layout.storeSize(type);
      if (next > end) {
        a.emit(new MemorySteps.Pad(place.plus(end), (int) (next - end)));
      }
    }
  }

  /** A vector whose lanes are no whole bytes lies in memory as one integer. */
  static boolean isStoredByMembers(DataLayout layout, IrType type) {
    return type.isAggregate()
        || (type instanceof VectorType && layout.bits(type.scalar()) % 8 == 0);
  }

  private static Place place(Assembler a, List<Scalar> pointer, MemoryAccess access, IrType type) {
    return new Place(a.source(), pointer.getFirst().slot(), 0, a.layout().alignment(access, type));
  }

  /**
   * Emits an atomic access that stores what {@code update} makes of the old value, and gives that.
   */
  private static List<Scalar> atomic(
      Assembler a,
      Place place,
      IrType type,
      @Nullable BiFunction<Assembler, List<Scalar>, List<Scalar>> update) {
    Scalar old = a.fresh(a.layout().bits(type));
    List<Step> steps = new ArrayList<>();
    Assembler inner = a.into(steps);
    Scalar updated =
        update == null
            ? null
            : inner
                .repack(update.apply(inner, inner.repack(List.of(old), type.lanes())), 1)
                .getFirst();
    a.emit(new AtomicStep(place, old, steps.toArray(new Step[0]), updated));
    return a.repack(List.of(old), type.lanes());
  }

  private static List<Scalar> compareExchange(
      Assembler a, CompareExchange exchange, List<List<Scalar>> operands) {
    IrType type = a.source().operand(1).type();
    Scalar expected = operands.get(1).getFirst();
    Scalar replacement = operands.get(2).getFirst();
    Scalar old =
        atomic(
                a,
                place(a, operands.get(0), exchange.access(), type),
                type,
                (inner, seen) ->
                    List.of(
                        inner.select(
                            inner.compare(Operation.IntPredicate.EQ, seen.getFirst(), expected),
                            replacement,
                            seen.getFirst())))
            .getFirst();
    return List.of(old, a.compare(Operation.IntPredicate.EQ, old, expected));
  }

  private static Scalar update(Assembler a, AtomicOpcode opcode, Scalar old, Scalar operand) {
    int bits = old.bits();
    return switch (opcode) {
      case XCHG -> operand;
      case ADD -> a.binary(IntOpcode.ADD, old, operand);
      case SUB -> a.binary(IntOpcode.SUB, old, operand);
      case AND -> a.binary(IntOpcode.AND, old, operand);
      case OR -> a.binary(IntOpcode.OR, old, operand);
      case XOR -> a.binary(IntOpcode.XOR, old, operand);
      case NAND ->
          a.binary(IntOpcode.XOR, a.binary(IntOpcode.AND, old, operand), a.constant(bits, -1));
      case MAX -> a.extreme(Operation.IntPredicate.SGT, old, operand);
      case MIN -> a.extreme(Operation.IntPredicate.SLT, old, operand);
      case UMAX -> a.extreme(Operation.IntPredicate.UGT, old, operand);
      case UMIN -> a.extreme(Operation.IntPredicate.ULT, old, operand);
      case FADD -> a.real(FloatFunction.ADD, Flags.NONE, old, operand);
      case FSUB -> a.real(FloatFunction.SUBTRACT, Flags.NONE, old, operand);
      case FMAX -> a.real(FloatFunction.MAXNUM, Flags.NONE, old, operand);
      case FMIN -> a.real(FloatFunction.MINNUM, Flags.NONE, old, operand);
      case FMAXIMUM -> a.real(FloatFunction.MAXIMUM, Flags.NONE, old, operand);
      case FMINIMUM -> a.real(FloatFunction.MINIMUM, Flags.NONE, old, operand);
      case UINC_WRAP ->
          a.select(
              a.compare(Operation.IntPredicate.UGE, old, operand),
              a.constant(bits, 0),
              a.binary(IntOpcode.ADD, old, a.constant(bits, 1)));
      // An old value of 0 wraps to the largest one, so the minimum gives the operand there too.
      case UDEC_WRAP ->
          a.extreme(
              Operation.IntPredicate.ULT,
              a.binary(IntOpcode.SUB, old, a.constant(bits, 1)),
              operand);
      case USUB_COND, USUB_SAT ->
          a.select(
              a.compare(Operation.IntPredicate.UGE, old, operand),
              a.binary(IntOpcode.SUB, old, operand),
              opcode == AtomicOpcode.USUB_COND ? old : a.constant(bits, 0));
    };
  }
}
