package dev.lowtide.ir.prepare;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Emits a copy or a fill: straight code for a few pieces of a known size, and otherwise loops. */
final class MemoryTransfer {
  private static final int MOST_STRAIGHT_PIECES = 32;

  private final Rewriter out;
  private final IrValue target;
  private final IrValue source;
  private final int alignment;
  private final boolean isVolatile;

  /** Copies if {@code source} is a pointer, and fills if it is a byte. */
  MemoryTransfer(Rewriter out, IrValue target, IrValue source, int alignment, boolean isVolatile) {
    this.out = out;
    this.target = target;
    this.source = source;
    this.alignment = alignment;
    this.isVolatile = isVolatile;
  }

  void expand(IrValue length, boolean mayOverlap) {
    int unit = widestUnit();
    if (length instanceof Constant.IntConstant known && known.value().bitLength() < Integer.SIZE) {
      int size = known.value().intValue();
      if (size / unit <= MOST_STRAIGHT_PIECES) {
        straight(0, size, unit);
      } else if (mayOverlap) {
        loop(number(0), number(size), Integer.lowestOneBit(size | unit), true);
      } else {
        loop(number(0), number(size & -unit), unit, false);
        straight(size & -unit, size, unit);
      }
      return;
    }
    // No buffer reaches 4 GiB.
    IrValue size = out.resize(false, length, IrType.I32);
    IrValue done = number(0);
    if (!mayOverlap && unit > 1) {
      done = out.binary(Operation.IntOpcode.AND, size, number(-unit));
      loop(number(0), done, unit, false);
    }
    loop(done, size, 1, mayOverlap);
  }

  /** Private memory is moved a word at a time, which lets its variables be promoted. */
  private int widestUnit() {
    var inPrivate = new IrType.PointerType(AddressSpace.PRIVATE);
    boolean isPrivate = target.type().equals(inPrivate) || source.type().equals(inPrivate);
    return alignment < 4 ? alignment : isPrivate ? 4 : 16;
  }

  /** All loads come before the stores, so the ranges may overlap. */
  private void straight(int from, int to, int widest) {
    Map<Integer, IrValue> pieces = new LinkedHashMap<>();
    int at = from;
    while (at < to) {
      int size = Math.min(widest, Integer.highestOneBit(to - at));
      pieces.put(
          at, isFill() ? splat(size) : out.load(typeOf(size), out.offset(source, at), access(at)));
      at += size;
    }
    pieces.forEach((offset, value) -> out.store(value, out.offset(target, offset), access(offset)));
  }

  private void loop(IrValue from, IrValue to, int unit, boolean mayOverlap) {
    IrValue fill = isFill() ? splat(unit) : null;
    IrValue backward = mayOverlap ? sourceIsBelowTarget() : null;
    var body = new BasicBlock("transfer");
    var after = new BasicBlock("transferred");
    Instruction counter = out.createPhi(IrType.I32);
    IrBuilder.addInput(counter, from, out.block());
    if (to instanceof Constant) {
      out.jump(body);
    } else {
      out.branch(out.compare(Operation.IntPredicate.NE, from, to), body, after);
    }
    out.start(body);
    out.add(counter);
    IrValue next = out.binary(Operation.IntOpcode.ADD, counter, number(unit));
    IrValue at =
        backward == null
            ? counter
            : out.select(backward, out.binary(Operation.IntOpcode.SUB, to, next), counter);
    IrValue value =
        fill != null ? fill : out.load(typeOf(unit), out.offset(source, at), access(unit));
    out.store(value, out.offset(target, at), access(unit));
    IrBuilder.addInput(counter, next, body);
    out.branch(out.compare(Operation.IntPredicate.NE, next, to), body, after);
    out.start(after);
  }

  /** Null if the two are in address spaces that share no memory. */
  private @Nullable IrValue sourceIsBelowTarget() {
    var flat = new IrType.PointerType(AddressSpace.FLAT);
    IrType common = source.type().equals(flat) ? flat : target.type();
    if (!common.equals(flat) && !source.type().equals(common)) {
      return null;
    }
    return out.compare(
        Operation.IntPredicate.ULT,
        out.cast(Operation.CastOpcode.ADDRSPACECAST, source, common),
        out.cast(Operation.CastOpcode.ADDRSPACECAST, target, common));
  }

  private boolean isFill() {
    return source.type() instanceof IrType.IntType;
  }

  private IrValue splat(int size) {
    IrType type = typeOf(size);
    var lane = (IrType.IntType) type.scalar();
    if (source instanceof Constant.IntConstant known) {
      Constant word = Constant.of(lane, known.value().longValue() * 0x01010101L);
      return size <= 4
          ? word
          : new Constant.Aggregate(type, Collections.nCopies(type.lanes(), word));
    }
    IrValue word =
        out.binary(
            Operation.IntOpcode.MUL,
            out.cast(Operation.CastOpcode.ZEXT, source, lane),
            Constant.of(lane, 0x01010101L));
    return size <= 4 ? word : out.vector(Collections.nCopies(type.lanes(), word));
  }

  private MemoryAccess access(int offset) {
    return new MemoryAccess(
        Integer.lowestOneBit(alignment | offset), isVolatile, MemoryAccess.Ordering.NOT_ATOMIC, "");
  }

  private static IrType typeOf(int size) {
    return size <= 4 ? new IrType.IntType(8 * size) : new IrType.VectorType(IrType.I32, size / 4);
  }

  private static Constant number(int value) {
    return Constant.of(IrType.I32, value);
  }
}
