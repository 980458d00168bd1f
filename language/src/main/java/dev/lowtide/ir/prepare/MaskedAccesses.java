package dev.lowtide.ir.prepare;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IntrinsicSignatures;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import java.util.ArrayList;
import java.util.List;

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
    if (layout.bits(element) % 8 != 0) {
      throw new InputException(
          call.location(), "a masked access to lanes of " + element + " is not supported");
    }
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
      int offset = packs || scatters ? 0 : lane * size;
      IrValue address = out.offset(out.lane(pointer, lane), offset);
      MemoryAccess access = MemoryAccess.plain(Integer.lowestOneBit(alignment | offset));
      lanes.add(
          out.choose(
              isOn,
              () -> stores ? out.store(given, address, access) : out.load(element, address, access),
              () -> given));
      if (packs) {
        pointer =
            out.offset(
                pointer,
                out.select(isOn, Constant.of(IrType.I32, size), Constant.of(IrType.I32, 0)));
      }
    }
    return stores ? lanes.getLast() : out.vector(lanes);
  }
}
