package dev.lowtide.ir.prepare;

import static dev.lowtide.ir.Operation.IntOpcode.ADD;
import static dev.lowtide.ir.Operation.IntOpcode.AND;
import static dev.lowtide.ir.Operation.IntOpcode.LSHR;
import static dev.lowtide.ir.Operation.IntOpcode.MUL;
import static dev.lowtide.ir.Operation.IntOpcode.OR;
import static dev.lowtide.ir.Operation.IntOpcode.SHL;
import static dev.lowtide.ir.Operation.IntOpcode.XOR;
import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BufferAccess;
import dev.lowtide.ir.BufferFormat;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes an access through a buffer descriptor as a check of its range and a plain access to global
 * memory. So a descriptor may differ from lane to lane, which the hardware's own instructions do
 * not allow. One that asks for swizzling, for the lane's number to be added, or for a format that
 * is not supported, traps.
 */
final class BufferAccesses {
  private static final IrType GLOBAL = new IrType.PointerType(AddressSpace.GLOBAL);
  private static final IrType.IntType WHOLE = new IrType.IntType(128);
  private static final IrValue NOTHING = new Constant.Undef(IrType.VOID);
  private static final long ADDRESS_MASK = (1L << 48) - 1;
  private static final int SWIZZLE_BIT = 63;
  private static final int ADD_LANE_BIT = 119;

  /** The selectors of x, y, z and w, three bits each. */
  private static final int IN_PLACE = 0xfac;

  private final Rewriter out;
  private final Instruction call;
  private final BufferAccess access;
  private final DataLayout layout;
  private final IrValue whole;

  /** The descriptor's fields and the call's operands, as 64 bits, in which no sum overflows. */
  private final IrValue stride;

  private final IrValue records;
  private final IrValue index;
  private final IrValue offset;
  private final IrValue start;
  private final IrValue base;

  private BufferAccesses(Rewriter out, Instruction call, BufferAccess access, DataLayout layout) {
    this.out = out;
    this.call = call;
    this.access = access;
    this.layout = layout;
    IrValue given = call.operand(access.descriptor());
    boolean isFat = access.form() == BufferAccess.Form.FAT_POINTER;
    whole = isFat ? FatPointers.descriptor(out, given) : out.reinterpret(given, WHOLE, layout);
    base = field(0, 48);
    stride = field(48, 14);
    records = field(64, 32);
    index = access.hasIndex() ? operand(access.descriptor() + 1) : number(0);
    offset =
        isFat
            ? out.resize(false, FatPointers.offset(out, given), IrType.I64)
            : operand(access.offset());
    start = isFat || access.isScalar() ? number(0) : operand(access.offset() + 1);
    if (!access.isScalar()) {
      IrValue modes = out.binary(OR, field(SWIZZLE_BIT, 1), field(ADD_LANE_BIT, 1));
      trapUnless(out.compare(Operation.IntPredicate.EQ, modes, number(0)));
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
          (out, call) -> replacement(out, call, requireNonNull(BufferAccess.of(call)), layout));
    }
  }

  static IrValue replacement(
      Rewriter out, Instruction call, BufferAccess access, DataLayout layout) {
    return new BufferAccesses(out, call, access, layout).replacement();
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

  /** The second member of a pair says that an exchange took place, or that no memory is missing. */
  private IrValue replacement() {
    IrValue value =
        access.conversion() != BufferAccess.Conversion.NONE
            ? converted()
            : access.updates() || manner().isAtomic()
                ? out.choose(isInRange(0), this::indivisible, () -> Constant.zero(access.type()))
                : inPieces();
    if (!call.type().isAggregate()) {
      return value;
    }
    IrValue second =
        access.updates()
            ? out.compare(Operation.IntPredicate.EQ, value, call.operand(access.data().getFirst()))
            : Constant.zero(IrType.I32);
    IrValue pair = new Constant.Undef(call.type());
    pair = out.emit(new Operation.InsertValue(List.of(0)), call.type(), pair, value);
    return out.emit(new Operation.InsertValue(List.of(1)), call.type(), pair, second);
  }

  /** That of a load or a store. */
  private MemoryAccess manner() {
    return access.operation() instanceof Operation.Store store
        ? store.access()
        : ((Operation.Load) access.operation()).access();
  }

  /** The hardware checks each dword of a load or a store on its own. */
  private IrValue inPieces() {
    IrType type = access.type();
    int bytes = (int) layout.storeSize(type);
    int size = Integer.lowestOneBit(bytes | Integer.BYTES | layout.alignment(manner(), type));
    var piece = new IrType.IntType(8 * size);
    IrType pieces = bytes == size ? piece : new IrType.VectorType(piece, bytes / size);
    IrValue stored = access.writes() ? padded(call.operand(0), pieces) : null;
    var how = new MemoryAccess(size, manner().isVolatile(), manner().ordering(), manner().scope());
    List<IrValue> results = new ArrayList<>();
    for (int lane = 0; lane < pieces.lanes(); lane++) {
      int skipped = lane * size;
      IrValue value = stored == null ? null : out.lane(stored, lane);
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
        : padded(bytes == size ? results.getFirst() : out.vector(results), type);
  }

  /** The same bits in a type that may differ by the rest of a byte. */
  private IrValue padded(IrValue value, IrType type) {
    int from = layout.bits(value.type());
    int to = layout.bits(type);
    return out.reinterpret(
        from == to
            ? value
            : out.resize(
                false,
                out.reinterpret(value, new IrType.IntType(from), layout),
                new IrType.IntType(to)),
        type,
        layout);
  }

  private IrValue indivisible() {
    List<IrValue> given = new ArrayList<>(access.data().stream().map(call::operand).toList());
    boolean stores = access.operation() instanceof Operation.Store;
    given.add(stores ? 1 : 0, address(0));
    IrValue[] operands = given.toArray(IrValue[]::new);
    if (!(access.operation() instanceof Operation.CompareExchange)) {
      return out.emit(access.operation(), stores ? IrType.VOID : access.type(), operands);
    }
    IrValue pair =
        out.emit(
            access.operation(),
            new IrType.StructType(List.of(access.type(), IrType.I1), false),
            operands);
    return out.emit(new Operation.ExtractValue(List.of(0)), access.type(), pair);
  }

  private IrValue converted() {
    boolean isStated = access.conversion() == BufferAccess.Conversion.BY_OPERAND;
    BufferFormat stated = isStated ? access.statedFormat(call) : null;
    FormatConversion conversion =
        stated != null
            ? new FormatConversion(out, dword(stated.data()), dword(stated.numbersCode()))
            : new FormatConversion(out, dataFormat(), narrowField(108, 3));
    IrValue selectors = isStated ? dword(IN_PLACE) : narrowField(96, 12);
    trapUnless(out.binary(OR, conversion.isSupported(access.writes()), isUnbound()));
    int lanes = access.type().lanes();
    var dwords = new IrType.VectorType(IrType.I32, lanes);
    if (access.writes()) {
      IrValue moved =
          out.binary(AND, out.binary(XOR, selectors, IN_PLACE), conversion.selectorsOfStore(lanes));
      trapUnless(out.compare(Operation.IntPredicate.EQ, moved, dword(0)));
      IrValue given = out.reinterpret(call.operand(0), dwords, layout);
      List<IrValue> values =
          IntStream.range(0, lanes).mapToObj(lane -> out.lane(given, lane)).toList();
      return out.choose(isInRange(0), () -> conversion.store(values, address(0)), () -> NOTHING);
    }
    IrValue components =
        out.choose(
            isInRange(0),
            () -> conversion.load(address(0)),
            () -> Constant.zero(new IrType.VectorType(IrType.I32, 4)));
    IrValue one = conversion.one();
    List<IrValue> results =
        IntStream.range(0, lanes)
            .mapToObj(
                lane ->
                    selected(
                        out.binary(AND, out.binary(LSHR, selectors, 3L * lane), 7),
                        components,
                        one))
            .toList();
    return out.reinterpret(out.vector(results), access.type(), layout);
  }

  /** A selector asks for 0, for 1, or from 4 on for a component. */
  private IrValue selected(IrValue selector, IrValue components, IrValue one) {
    IrValue value =
        out.select(out.compare(Operation.IntPredicate.EQ, selector, dword(1)), one, dword(0));
    for (int lane = 0; lane < components.type().lanes(); lane++) {
      value =
          out.select(
              out.compare(Operation.IntPredicate.EQ, selector, dword(4 + lane)),
              out.lane(components, lane),
              value);
    }
    return value;
  }

  private void trapUnless(IrValue condition) {
    out.choose(condition, () -> NOTHING, () -> out.call("llvm.trap", IrType.VOID));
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
    IrValue inBuffer =
        out.select(
            out.compare(Operation.IntPredicate.EQ, stride, number(0)),
            below(out.binary(ADD, place, start), records),
            inRecords);
    return out.select(isUnbound(), Constant.of(false), inBuffer);
  }

  private IrValue isUnbound() {
    return access.readsDataFormat()
        ? out.compare(Operation.IntPredicate.EQ, dataFormat(), dword(BufferFormat.UNBOUND))
        : Constant.of(false);
  }

  private IrValue dataFormat() {
    return narrowField(111, 4);
  }

  private IrValue address(int skipped) {
    IrValue inBuffer =
        out.binary(ADD, out.binary(MUL, index, stride), out.binary(ADD, offset, number(skipped)));
    return out.cast(
        Operation.CastOpcode.INTTOPTR,
        out.binary(ADD, out.binary(ADD, base, start), inBuffer),
        GLOBAL);
  }

  private IrValue narrowField(int first, int bits) {
    return out.resize(false, field(first, bits), IrType.I32);
  }

  private IrValue field(int first, int bits) {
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

  private static IrValue dword(int value) {
    return Constant.of(IrType.I32, value);
  }

  private static IrValue number(long value) {
    return Constant.of(IrType.I64, value);
  }
}
