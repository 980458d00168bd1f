package dev.lowtide.ir.prepare;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Leaves only the atomic updates that the hardware has: the integer ones, of whole dwords, on
 * memory that work-items share. Any other becomes a loop around a compare-exchange, or in private
 * memory a load and a store.
 */
final class Atomics {
  private static final Set<Operation.AtomicOpcode> MISSING =
      EnumSet.of(
          Operation.AtomicOpcode.NAND,
          Operation.AtomicOpcode.FADD,
          Operation.AtomicOpcode.FSUB,
          Operation.AtomicOpcode.FMAX,
          Operation.AtomicOpcode.FMIN,
          Operation.AtomicOpcode.FMAXIMUM,
          Operation.AtomicOpcode.FMINIMUM,
          Operation.AtomicOpcode.USUB_COND,
          Operation.AtomicOpcode.USUB_SAT);

  private final Rewriter out;
  private final Instruction atomic;
  private final DataLayout layout;
  private final IrValue pointer;
  private final IrType type;

  private Atomics(Rewriter out, Instruction atomic, DataLayout layout) {
    this.out = out;
    this.atomic = atomic;
    this.layout = layout;
    pointer = atomic.operand(0);
    type = atomic.operand(1).type();
  }

  static boolean expand(IrFunction function, DataLayout layout) {
    return Rewriter.expand(
        function,
        instruction -> isMissing(instruction, layout),
        (out, atomic) -> new Atomics(out, atomic, layout).expand());
  }

  private static boolean isMissing(Instruction instruction, DataLayout layout) {
    Operation operation = instruction.operation();
    if (!(operation instanceof Operation.AtomicRmw
        || operation instanceof Operation.CompareExchange)) {
      return false;
    }
    return isPrivate(instruction.operand(0))
        || layout.bits(instruction.operand(1).type()) < Integer.SIZE
        || (operation instanceof Operation.AtomicRmw update && MISSING.contains(update.opcode()));
  }

  private static boolean isPrivate(IrValue pointer) {
    return pointer.type().equals(new IrType.PointerType(AddressSpace.PRIVATE));
  }

  private IrValue expand() {
    MemoryAccess access =
        atomic.operation() instanceof Operation.AtomicRmw update
            ? update.access()
            : ((Operation.CompareExchange) atomic.operation()).access();
    int alignment = layout.alignment(access, type);
    IrValue old;
    if (isPrivate(pointer)) {
      old = out.load(type, pointer, MemoryAccess.plain(alignment));
      out.store(updated(old), pointer, MemoryAccess.plain(alignment));
    } else if (alignment < layout.storeSize(type)) {
      throw new InputException(
          atomic.location(),
          "an atomic operation that is not aligned to its size is not supported");
    } else {
      old = loop(access, alignment);
    }
    if (atomic.operation() instanceof Operation.AtomicRmw) {
      return old;
    }
    IrValue pair =
        out.emit(
            new Operation.InsertValue(List.of(0)),
            atomic.type(),
            new Constant.Undef(atomic.type()),
            old);
    return out.emit(
        new Operation.InsertValue(List.of(1)),
        atomic.type(),
        pair,
        out.compare(Operation.IntPredicate.EQ, old, atomic.operand(1)));
  }

  /**
   * Tries until nobody has changed the word in between. A narrow value is a field of the dword
   * around it.
   */
  private IrValue loop(MemoryAccess access, int alignment) {
    var field = new IrType.IntType(layout.bits(type));
    var word = new IrType.IntType(Math.max(field.bits(), Integer.SIZE));
    IrValue address = pointer;
    IrValue shift = Constant.of(word, 0);
    if (alignment < Integer.BYTES) {
      IrValue place =
          out.binary(
              Operation.IntOpcode.AND,
              out.cast(Operation.CastOpcode.PTRTOINT, pointer, word),
              Constant.of(word, 3));
      address =
          out.offset(pointer, out.binary(Operation.IntOpcode.SUB, Constant.of(word, 0), place));
      shift = out.binary(Operation.IntOpcode.SHL, place, Constant.of(word, 3));
    }
    int size = word.bits() / 8;
    IrValue first =
        out.load(
            word,
            address,
            new MemoryAccess(
                size, access.isVolatile(), MemoryAccess.Ordering.MONOTONIC, access.scope()));

    var body = new BasicBlock("attempt");
    Instruction seen = out.createPhi(word);
    IrBuilder.addInput(seen, first, out.block());
    out.jump(body);
    out.start(body);
    out.add(seen);
    IrValue oldBits = out.resize(false, out.binary(Operation.IntOpcode.LSHR, seen, shift), field);
    IrValue old = out.cast(Operation.CastOpcode.BITCAST, oldBits, type);
    IrValue change =
        out.binary(
            Operation.IntOpcode.XOR,
            oldBits,
            out.cast(Operation.CastOpcode.BITCAST, updated(old), field));
    IrValue wanted =
        out.binary(
            Operation.IntOpcode.XOR,
            seen,
            out.binary(Operation.IntOpcode.SHL, out.resize(false, change, word), shift));
    var exchange =
        new Operation.CompareExchange(
            new MemoryAccess(size, access.isVolatile(), access.ordering(), access.scope()),
            MemoryAccess.Ordering.MONOTONIC,
            false);
    IrValue outcome =
        out.emit(
            exchange,
            new IrType.StructType(List.of(word, IrType.I1), false),
            address,
            seen,
            wanted);
    IrBuilder.addInput(seen, out.emit(new Operation.ExtractValue(List.of(0)), word, outcome), body);
    var after = new BasicBlock("updated");
    out.branch(out.emit(new Operation.ExtractValue(List.of(1)), IrType.I1, outcome), after, body);
    out.start(after);
    return old;
  }

  /** What memory is to hold in place of {@code old}. */
  private IrValue updated(IrValue old) {
    IrValue value = atomic.operand(1);
    if (!(atomic.operation() instanceof Operation.AtomicRmw update)) {
      return out.select(out.compare(Operation.IntPredicate.EQ, old, value), atomic.operand(2), old);
    }
    return switch (update.opcode()) {
      case XCHG -> value;
      case ADD, SUB, AND, OR, XOR ->
          out.binary(Operation.IntOpcode.valueOf(update.opcode().name()), old, value);
      case NAND ->
          out.binary(
              Operation.IntOpcode.XOR, out.binary(Operation.IntOpcode.AND, old, value), number(-1));
      case MAX -> out.pick(Operation.IntPredicate.SGT, old, value);
      case MIN -> out.pick(Operation.IntPredicate.SLT, old, value);
      case UMAX -> out.pick(Operation.IntPredicate.UGT, old, value);
      case UMIN -> out.pick(Operation.IntPredicate.ULT, old, value);
      case FADD, FSUB ->
          out.emit(
              new Operation.FloatBinary(
                  Operation.FloatOpcode.valueOf(update.opcode().name()), Flags.NONE),
              type,
              old,
              value);
      case FMAX -> extremum("maxnum", old, value);
      case FMIN -> extremum("minnum", old, value);
      case FMAXIMUM -> extremum("maximum", old, value);
      case FMINIMUM -> extremum("minimum", old, value);
      case UINC_WRAP ->
          out.select(
              out.compare(Operation.IntPredicate.ULT, old, value),
              out.binary(Operation.IntOpcode.ADD, old, number(1)),
              number(0));
      // From 0 the difference wraps, and so is not below the operand either.
      case UDEC_WRAP ->
          out.pick(
              Operation.IntPredicate.ULT,
              out.binary(Operation.IntOpcode.SUB, old, number(1)),
              value);
      case USUB_COND, USUB_SAT ->
          out.select(
              out.compare(Operation.IntPredicate.UGE, old, value),
              out.binary(Operation.IntOpcode.SUB, old, value),
              update.opcode() == Operation.AtomicOpcode.USUB_SAT ? number(0) : old);
    };
  }

  private IrValue extremum(String name, IrValue x, IrValue y) {
    String suffix =
        (type instanceof IrType.VectorType ? "v" + type.lanes() : "")
            + "f"
            + layout.bits(type.scalar());
    return out.emit(out.callOf("llvm." + name + "." + suffix, Flags.NONE, type, x, y), type, x, y);
  }

  private Constant number(long value) {
    return Constant.of((IrType.IntType) type, value);
  }
}
