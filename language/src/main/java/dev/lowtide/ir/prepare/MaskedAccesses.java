package dev.lowtide.ir.prepare;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IntrinsicSignatures;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation.IntOpcode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Turns masked loads, stores, gathers, scatters, expansions and compressions into a guarded access
 * for each lane.
 */
final class MaskedAccesses {
  private static final String PREFIX = "llvm.masked.";

  private MaskedAccesses() {}

  static void expand(IrFunction function, DataLayout layout) {
    Rewriter.expand(
        function,
        instruction ->
            IrBuilder.intrinsicOf(instruction).startsWith(PREFIX)
                && IntrinsicSignatures.contains(IrBuilder.intrinsicOf(instruction)),
        (out, call) -> expand(out, call, layout));
  }

  private static IrValue expand(Rewriter out, Instruction call, DataLayout layout) {
    boolean stores = call.type().equals(IrType.VOID);
    List<IrValue> operands = call.operands();
    IrValue vector = stores ? operands.getFirst() : operands.getLast();
    IrValue pointer = operands.get(stores ? 1 : 0);
    IrValue mask = operands.get(operands.size() - (stores ? 1 : 2));
    IrType element = vector.type().scalar();
    int bits = layout.bits(element);
    int size = (int) layout.storeSize(element);
    String kind = IrBuilder.intrinsicOf(call).substring(PREFIX.length());
    boolean packs = kind.equals("expandload") || kind.equals("compressstore");
    boolean scatters = kind.equals("gather") || kind.equals("scatter");
    int alignment =
        operands.get(stores ? 2 : 1) instanceof Constant.IntConstant stated
            ? Math.max(1, stated.value().intValue())
            : 1;

    List<IrValue> lanes = new ArrayList<>();
    for (int lane = 0; lane < vector.type().lanes(); lane++) {
      IrValue isOn = out.lane(mask, lane);
      IrValue given = out.lane(vector, lane);
      int firstBit = packs || scatters ? 0 : lane * bits;
      int offset = firstBit / 8;
      IrValue address = out.offset(out.lane(pointer, lane), offset);
      MemoryAccess access = MemoryAccess.plain(Integer.lowestOneBit(alignment | offset));
      Supplier<IrValue> touch =
          bits % 8 != 0 && !packs && !scatters
              ? () -> touchBits(out, stores, given, address, firstBit % 8, access)
              : () ->
                  stores ? out.store(given, address, access) : out.load(element, address, access);
      lanes.add(out.choose(isOn, touch, () -> given));
      if (packs) {
        pointer =
            out.offset(
                pointer,
                out.select(isOn, Constant.of(IrType.I32, size), Constant.of(IrType.I32, 0)));
      }
    }
    return stores ? lanes.getLast() : out.vector(lanes);
  }

  /**
   * Loads or stores a lane that starts {@code shift} bits into a byte. A vector's lanes lie side by
   * side, so one that is no whole number of bytes shares bytes with its neighbours.
   */
  private static IrValue touchBits(
      Rewriter out, boolean stores, IrValue lane, IrValue address, int shift, MemoryAccess access) {
    int bits = ((IrType.IntType) lane.type()).bits();
    var bytes = new IrType.IntType(Math.ceilDiv(shift + bits, 8) * 8);
    IrValue old = out.load(bytes, address, access);
    Constant amount = Constant.of(bytes, shift);
    if (!stores) {
      return out.resize(false, out.binary(IntOpcode.LSHR, old, amount), lane.type());
    }
    BigInteger own = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE).shiftLeft(shift);
    IrValue others = out.binary(IntOpcode.AND, old, new Constant.IntConstant(bytes, own.not()));
    IrValue placed = out.binary(IntOpcode.SHL, out.resize(false, lane, bytes), amount);
    return out.store(out.binary(IntOpcode.OR, others, placed), address, access);
  }
}
