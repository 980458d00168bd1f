package dev.lowtide.ir;

import java.math.BigInteger;
import java.util.List;

/**
 * What an instruction or a constant expression does. Each record's comment lists the operands, as
 * LLVM orders them. The constants of the enums are LLVM's keywords.
 */
public sealed interface Operation {
  default Flags flags() {
    return Flags.NONE;
  }

  /** The last instruction of a block. */
  sealed interface Terminator extends Operation {}

  /** Integer arithmetic. */
  enum IntOpcode {
    ADD,
    SUB,
    MUL,
    UDIV,
    SDIV,
    UREM,
    SREM,
    SHL,
    LSHR,
    ASHR,
    AND,
    OR,
    XOR
  }

  /** Float arithmetic. */
  enum FloatOpcode {
    FADD,
    FSUB,
    FMUL,
    FDIV,
    FREM
  }

  /** Conversions. */
  enum CastOpcode {
    TRUNC,
    ZEXT,
    SEXT,
    FPTRUNC,
    FPEXT,
    FPTOUI,
    FPTOSI,
    UITOFP,
    SITOFP,
    PTRTOINT,
    INTTOPTR,
    BITCAST,
    ADDRSPACECAST
  }

  /** Comparisons of integers and pointers. */
  enum IntPredicate {
    EQ,
    NE,
    UGT,
    UGE,
    ULT,
    ULE,
    SGT,
    SGE,
    SLT,
    SLE
  }

  /** Comparisons of floats. */
  enum FloatPredicate {
    FALSE,
    OEQ,
    OGT,
    OGE,
    OLT,
    OLE,
    ONE,
    ORD,
    UNO,
    UEQ,
    UGT,
    UGE,
    ULT,
    ULE,
    UNE,
    TRUE
  }

  /** What {@code atomicrmw} makes of the old value and its operand. */
  enum AtomicOpcode {
    XCHG,
    ADD,
    SUB,
    AND,
    NAND,
    OR,
    XOR,
    MAX,
    MIN,
    UMAX,
    UMIN,
    FADD,
    FSUB,
    FMAX,
    FMIN,
    FMAXIMUM,
    FMINIMUM,
    UINC_WRAP,
    UDEC_WRAP,
    USUB_COND,
    USUB_SAT
  }

  /** The unsigned values from {@code low} up to but without {@code high}, wrapping around. */
  record Range(BigInteger low, BigInteger high) {}

  /** (left, right) */
  record IntBinary(IntOpcode opcode, Flags flags) implements Operation {}

  /** (left, right) */
  record FloatBinary(FloatOpcode opcode, Flags flags) implements Operation {}

  /** (value) */
  record FloatNegate(Flags flags) implements Operation {}

  /** (left, right) */
  record IntCompare(IntPredicate predicate, Flags flags) implements Operation {}

  /** (left, right) */
  record FloatCompare(FloatPredicate predicate, Flags flags) implements Operation {}

  /** (value) */
  record Cast(CastOpcode opcode, Flags flags) implements Operation {}

  /** (condition, ifTrue, ifFalse) */
  record Select(Flags flags) implements Operation {}

  /** (value) */
  record Freeze() implements Operation {}

  /**
   * One operand for each of the instruction's blocks. A block is listed once, however many edges.
   */
  record Phi(Flags flags) implements Operation {}

  /** (vector, index) */
  record ExtractElement() implements Operation {}

  /** (vector, element, index) */
  record InsertElement() implements Operation {}

  /** (first, second). A mask element of -1 gives poison. */
  record ShuffleVector(List<Integer> mask) implements Operation {}

  /** (aggregate) */
  record ExtractValue(List<Integer> indices) implements Operation {}

  /** (aggregate, member) */
  record InsertValue(List<Integer> indices) implements Operation {}

  /** (pointer, indices...). An index into a struct is an {@link Constant.IntConstant}. */
  record GetElementPtr(IrType sourceType, Flags flags) implements Operation {}

  /** (count), which is always there. The alignment is 0 for the type's own. */
  record Alloca(IrType allocatedType, int alignment) implements Operation {}

  /** (pointer). If there are ranges, a value outside them is poison. */
  record Load(MemoryAccess access, List<Range> ranges) implements Operation {}

  /** (value, pointer) */
  record Store(MemoryAccess access) implements Operation {}

  /** (pointer, value), giving the old value. */
  record AtomicRmw(AtomicOpcode opcode, MemoryAccess access) implements Operation {}

  /** (pointer, expected, replacement), giving the struct of the old value and success. */
  record CompareExchange(MemoryAccess access, MemoryAccess.Ordering onFailure, boolean weak)
      implements Operation {}

  /** No operands. */
  record Fence(MemoryAccess.Ordering ordering, String scope) implements Operation {}

  /**
   * (arguments...), always a direct call. Metadata arguments are no operands.
   *
   * @param ranges if there are any, a result outside them is poison
   * @param metadata the metadata arguments, such as {@code round.tonearest}
   */
  record Call(IrFunction callee, Flags flags, List<Range> ranges, List<String> metadata)
      implements Operation {
    public Call(IrFunction callee) {
      this(callee, Flags.NONE, List.of(), List.of());
    }

    /** See {@link IrFunction#intrinsic}. */
    public String intrinsic() {
      return callee.intrinsic();
    }
  }

  /** No operands and one block. */
  record Jump() implements Terminator {}

  /** (condition), with the blocks (ifTrue, ifFalse), which may be the same. */
  record Branch() implements Terminator {}

  /** (value, case constants...), with the blocks (default, case targets...). */
  record Switch() implements Terminator {}

  /** (value), or no operands. */
  record Return() implements Terminator {}

  /** No operands. */
  record Unreachable() implements Terminator {}
}
