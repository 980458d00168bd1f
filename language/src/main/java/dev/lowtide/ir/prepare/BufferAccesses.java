package dev.lowtide.ir.prepare;

import static dev.lowtide.ir.Operation.IntOpcode.ADD;
import static dev.lowtide.ir.Operation.IntOpcode.AND;
import static dev.lowtide.ir.Operation.IntOpcode.LSHR;
import static dev.lowtide.ir.Operation.IntOpcode.MUL;
import static dev.lowtide.ir.Operation.IntOpcode.OR;
import static dev.lowtide.ir.Operation.IntOpcode.SHL;
import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BufferAccess;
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
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes an access through a buffer descriptor as a check of its range and a plain access to global
 * memory. So a descriptor may differ from lane to lane, which the hardware's own instructions do
 * not allow. One that asks for swizzling, for the lane's number to be added, or for a conversion,
 * traps.
 */
final class BufferAccesses {
  private static final IrType GLOBAL = new IrType.PointerType(AddressSpace.GLOBAL);
  private static final IrType.IntType WHOLE = new IrType.IntType(128);
  private static final long ADDRESS_MASK = (1L << 48) - 1;
  private static final int SWIZZLE_BIT = 63;
  private static final int ADD_LANE_BIT = 119;

  /** The selectors of x, y, z and w, three bits each. */
  private static final int IN_PLACE = 0xfac;

  private final Rewriter out;
  private final Instruction call;
  private final BufferAccess access;

  /** The descriptor's fields and the call's operands, as 64 bits, in which no sum overflows. */
  private final IrValue stride;

  private final IrValue records;
  private final IrValue index;
  private final IrValue offset;
  private final IrValue start;
  private final IrValue base;

  private BufferAccesses(Rewriter out, Instruction call, BufferAccess access) {
    this.out = out;
    this.call = call;
    this.access = access;
    IrValue given = call.operand(access.descriptor());
    IrValue whole =
        out.cast(
            given.type() instanceof IrType.PointerType
                ? Operation.CastOpcode.PTRTOINT
                : Operation.CastOpcode.BITCAST,
            given,
            WHOLE);
    base = field(whole, 0, 48);
    stride = field(whole, 48, 14);
    records = field(whole, 64, 32);
    index = access.hasIndex() ? operand(access.descriptor() + 1) : number(0);
    offset = operand(access.offset());
    start = access.isScalar() ? number(0) : operand(access.offset() + 1);
    if (!access.isScalar()) {
      IrValue modes = out.binary(OR, field(whole, SWIZZLE_BIT, 1), field(whole, ADD_LANE_BIT, 1));
      modes = access.takesFormat() ? out.select(movesDwords(whole), modes, number(1)) : modes;
      IrValue nothing = new Constant.Undef(IrType.VOID);
      out.choose(
          out.compare(Operation.IntPredicate.NE, modes, number(0)),
          () -> out.emit(out.callOf("llvm.trap", Flags.NONE, IrType.VOID), IrType.VOID),
          () -> nothing);
    }
  }

  static void expand(IrFunction function, DataLayout layout) {
    if (layout.gpu() == Gpu.SI) {
      Rewriter.expand(
          function,
          call -> IrBuilder.intrinsicOf(call).equals("llvm.amdgcn.make.buffer.rsrc"),
          BufferAccesses::descriptor);
      Rewriter.expand(
          function,
          call -> BufferAccess.of(call) != null,
          (out, call) ->
              new BufferAccesses(out, call, requireNonNull(BufferAccess.of(call)))
                  .replacement(layout));
    }
  }

  private static IrValue descriptor(Rewriter out, Instruction call) {
    IrValue address = out.cast(Operation.CastOpcode.PTRTOINT, call.operand(0), WHOLE);
    IrValue whole = out.binary(AND, address, Constant.of(WHOLE, ADDRESS_MASK));
    List<IrValue> fields =
        List.of(call.operand(1), out.resize(false, call.operand(2), IrType.I32), call.operand(3));
    int[] shifts = {48, 64, 96};
    for (int field = 0; field < shifts.length; field++) {
      whole =
          out.binary(
              OR,
              whole,
              out.binary(
                  SHL,
                  out.resize(false, fields.get(field), WHOLE),
                  Constant.of(WHOLE, shifts[field])));
    }
    return out.cast(Operation.CastOpcode.INTTOPTR, whole, call.type());
  }

  /** The hardware checks each dword of a load or a store on its own. */
  private IrValue replacement(DataLayout layout) {
    IrType type = access.type();
    if (access.isAtomic()) {
      return out.choose(isInRange(0), this::update, () -> Constant.zero(type));
    }
    int bytes = (int) layout.storeSize(type);
    int size = Math.min(Integer.lowestOneBit(bytes), Integer.BYTES);
    var piece = new IrType.IntType(8 * size);
    IrType pieces = bytes == size ? piece : new IrType.VectorType(piece, bytes / size);
    IrValue stored =
        access.writes() ? out.cast(Operation.CastOpcode.BITCAST, call.operand(0), pieces) : null;
    List<IrValue> results = new ArrayList<>();
    for (int lane = 0; lane < pieces.lanes(); lane++) {
      int skipped = lane * size;
      IrValue value = stored == null ? null : out.lane(stored, lane);
      MemoryAccess how = MemoryAccess.plain(size);
      results.add(
          out.choose(
              isInRange(skipped),
              () ->
                  value == null
                      ? out.load(piece, address(skipped), how)
                      : out.store(value, address(skipped), how),
              () -> Constant.zero(piece)));
    }
    return access.writes()
        ? results.getLast()
        : out.cast(
            Operation.CastOpcode.BITCAST,
            bytes == size ? results.getFirst() : out.vector(results),
            type);
  }

  /** Whether the descriptor's format converts nothing, and leaves each component in its place. */
  private IrValue movesDwords(IrValue whole) {
    int lanes = access.type().lanes();
    IrValue inPlace =
        isOneOf(field(whole, 96, 3 * lanes), List.of(IN_PLACE & ((1 << (3 * lanes)) - 1)));
    IrValue numbers = isOneOf(field(whole, 108, 3), BufferAccess.DWORD_NUMBERS);
    return out.binary(
        AND,
        out.binary(AND, inPlace, numbers),
        isOneOf(field(whole, 111, 4), BufferAccess.formatsFor(lanes, access.writes())));
  }

  private IrValue isOneOf(IrValue value, List<Integer> choices) {
    return choices.stream()
        .<IrValue>map(choice -> out.compare(Operation.IntPredicate.EQ, value, number(choice)))
        .reduce((x, y) -> out.binary(OR, x, y))
        .orElseThrow();
  }

  private IrValue update() {
    IrValue[] operands =
        Stream.concat(Stream.of(address(0)), access.data().stream().map(call::operand))
            .toArray(IrValue[]::new);
    if (access.operation() instanceof Operation.AtomicRmw) {
      return out.emit(access.operation(), access.type(), operands);
    }
    IrValue pair =
        out.emit(
            access.operation(),
            new IrType.StructType(List.of(access.type(), IrType.I1), false),
            operands);
    return out.emit(new Operation.ExtractValue(List.of(0)), access.type(), pair);
  }

  /** With a stride of 0, the number of records counts bytes. */
  private IrValue isInRange(int skipped) {
    IrValue place = out.binary(ADD, offset, number(skipped));
    IrValue inRecords =
        access.isScalar()
            ? below(place, out.binary(MUL, records, stride))
            : access.hasIndex()
                ? out.binary(AND, below(index, records), below(place, stride))
                : below(index, records);
    return out.select(
        out.compare(Operation.IntPredicate.EQ, stride, number(0)),
        below(out.binary(ADD, place, start), records),
        inRecords);
  }

  private IrValue address(int skipped) {
    IrValue inBuffer =
        out.binary(ADD, out.binary(MUL, index, stride), out.binary(ADD, offset, number(skipped)));
    return out.cast(
        Operation.CastOpcode.INTTOPTR,
        out.binary(ADD, out.binary(ADD, base, start), inBuffer),
        GLOBAL);
  }

  private IrValue field(IrValue whole, int first, int bits) {
    IrValue shifted =
        out.resize(false, out.binary(LSHR, whole, Constant.of(WHOLE, first)), IrType.I64);
    return out.binary(AND, shifted, number((1L << bits) - 1));
  }

  private IrValue operand(int position) {
    return out.resize(false, call.operand(position), IrType.I64);
  }

  private IrValue below(IrValue x, IrValue y) {
    return out.compare(Operation.IntPredicate.ULT, x, y);
  }

  private static IrValue number(long value) {
    return Constant.of(IrType.I64, value);
  }
}
