package dev.lowtide.ir.prepare;

import static dev.lowtide.ir.Operation.IntOpcode.AND;
import static dev.lowtide.ir.Operation.IntOpcode.LSHR;
import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IntrinsicSignatures;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.WaveIntrinsic;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Writes each {@link WaveIntrinsic} as exchanges of single dwords. An exchange is two calls: the
 * lanes <i>offer</i> a dword, which ends a block as a barrier does, and then read what was offered.
 */
final class WaveOperations {
  static final String OFFER = IntrinsicSignatures.INTERNAL + "offer";

  private final Rewriter out;
  private final DataLayout layout;

  private WaveOperations(Rewriter out, DataLayout layout) {
    this.out = out;
    this.layout = layout;
  }

  static void expand(IrFunction function, DataLayout layout) {
    if (layout.gpu() == Gpu.SI) {
      Rewriter.expand(
          function,
          call -> WaveIntrinsic.of(call) != null,
          (out, call) -> new WaveOperations(out, layout).replacement(call));
    }
  }

  private IrValue replacement(Instruction call) {
    WaveIntrinsic kind = requireNonNull(WaveIntrinsic.of(call));
    IrValue x = call.operand(0);
    return switch (kind) {
      case READ_FIRST_LANE -> byDwords(x, dword -> exchange("first", IrType.I32, dword));
      case READ_LANE ->
          byDwords(
              x,
              dword ->
                  exchange(
                      "lane",
                      IrType.I32,
                      dword,
                      out.binary(AND, call.operand(1), WaveIntrinsic.LANES - 1)));
      case SWIZZLE -> exchange("swizzle", IrType.I32, x, call.operand(1));
      case BALLOT -> out.resize(false, ballot(x), call.type());
      case COMPARE_INTEGERS, COMPARE_FLOATS ->
          out.resize(
              false,
              ballot(out.emit(kind.comparison(call), IrType.I1, x, call.operand(1))),
              call.type());
      case QUAD_VOTE -> {
        IrValue quad = out.binary(AND, lanesBefore(Constant.of(IrType.I64, -1)), -4);
        IrValue votes = out.binary(LSHR, ballot(x), out.resize(false, quad, IrType.I64));
        yield out.compare(
            Operation.IntPredicate.NE, out.binary(AND, votes, 0xf), Constant.zero(IrType.I64));
      }
      case APPEND -> count(Operation.AtomicOpcode.ADD, call);
      case CONSUME -> count(Operation.AtomicOpcode.SUB, call);
    };
  }

  private IrValue exchange(String how, IrType type, IrValue... operands) {
    out.call(OFFER, IrType.VOID, operands[0]);
    return out.call(IntrinsicSignatures.INTERNAL + "exchange." + how, type, operands);
  }

  private IrValue ballot(IrValue vote) {
    return exchange("ballot", IrType.I64, out.resize(false, vote, IrType.I32));
  }

  /** How many of a mask's lanes come before this one. */
  private IrValue lanesBefore(IrValue mask) {
    IrValue low =
        out.call(
            "llvm.amdgcn.mbcnt.lo",
            IrType.I32,
            out.resize(false, mask, IrType.I32),
            Constant.zero(IrType.I32));
    return out.call(
        "llvm.amdgcn.mbcnt.hi",
        IrType.I32,
        out.resize(false, out.binary(LSHR, mask, 32), IrType.I32),
        low);
  }

  /** The first active lane changes the counter for all. */
  private IrValue count(Operation.AtomicOpcode opcode, Instruction call) {
    if (!call.operand(0).type().equals(new IrType.PointerType(AddressSpace.LOCAL))) {
      throw new InputException(call.location(), "unsupported: a counter outside local memory");
    }
    IrValue active = ballot(Constant.of(true));
    IrValue amount = out.resize(false, out.call("llvm.ctpop", IrType.I64, active), IrType.I32);
    var update =
        new Operation.AtomicRmw(
            opcode, new MemoryAccess(4, false, MemoryAccess.Ordering.MONOTONIC, ""));
    IrValue zero = Constant.zero(IrType.I32);
    IrValue old =
        out.choose(
            out.compare(Operation.IntPredicate.EQ, lanesBefore(active), zero),
            () -> out.emit(update, IrType.I32, call.operand(0), amount),
            () -> zero);
    return exchange("first", IrType.I32, old);
  }

  private IrValue byDwords(IrValue value, UnaryOperator<IrValue> move) {
    var integer = new IrType.IntType(layout.bits(value.type()));
    int count = Math.ceilDiv(integer.bits(), Integer.SIZE);
    var padded = new IrType.IntType(Integer.SIZE * count);
    IrValue dwords =
        out.reinterpret(
            out.resize(false, out.reinterpret(value, integer, layout), padded),
            new IrType.VectorType(IrType.I32, count),
            layout);
    IrValue moved =
        out.vector(
            IntStream.range(0, count)
                .mapToObj(index -> move.apply(out.lane(dwords, index)))
                .toList());
    return out.reinterpret(
        out.resize(false, out.reinterpret(moved, padded, layout), integer), value.type(), layout);
  }
}
