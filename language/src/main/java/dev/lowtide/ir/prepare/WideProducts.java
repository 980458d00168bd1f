package dev.lowtide.ir.prepare;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.IntOpcode;
import dev.lowtide.ir.Operation.IntPredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Spells out the intrinsics that hide a product of twice their width, where that product needs a
 * loop. The DAG would unroll it, so {@link LibraryCalls} has to see it first.
 */
final class WideProducts {
  private static final Pattern NAMES =
      Pattern.compile("llvm\\.[su]mul\\.(with\\.overflow|fix|fix\\.sat)");

  private WideProducts() {}

  static void expand(IrFunction function) {
    Rewriter.expand(function, WideProducts::needsLoop, WideProducts::spell);
  }

  private static boolean needsLoop(Instruction call) {
    return call.operation() instanceof Operation.Call
        && !call.operands().isEmpty()
        && call.operand(0).type().scalar() instanceof IrType.IntType(int bits)
        && 2 * bits > LibraryCalls.WIDEST_UNROLLED_PRODUCT
        && NAMES.matcher(IrBuilder.intrinsicOf(call)).matches();
  }

  private static IrValue spell(Rewriter out, Instruction call) {
    String name = IrBuilder.intrinsicOf(call);
    boolean signed = name.startsWith("llvm.s");
    IrType type = call.operand(0).type();
    int bits = ((IrType.IntType) type.scalar()).bits();
    var wide = new IrType.IntType(2 * bits);
    IrValue product =
        out.binary(
            IntOpcode.MUL,
            out.resize(signed, call.operand(0), type.withScalar(wide)),
            out.resize(signed, call.operand(1), type.withScalar(wide)));
    if (name.endsWith("overflow")) {
      IrValue low = out.resize(signed, product, type);
      IrValue isCut =
          out.compare(IntPredicate.NE, product, out.resize(signed, low, product.type()));
      IrValue pair =
          out.emit(
              new Operation.InsertValue(List.of(0)), call.type(), Constant.zero(call.type()), low);
      return out.emit(new Operation.InsertValue(List.of(1)), call.type(), pair, isCut);
    }
    var scale = new Constant.IntConstant(wide, ((Constant.IntConstant) call.operand(2)).value());
    List<IrValue> lanes = new ArrayList<>();
    for (int lane = 0; lane < type.lanes(); lane++) {
      IrValue scaled =
          out.binary(signed ? IntOpcode.ASHR : IntOpcode.LSHR, out.lane(product, lane), scale);
      lanes.add(
          PlainIntrinsics.narrow(
              out, scaled, (IrType.IntType) type.scalar(), signed, name.endsWith(".sat")));
    }
    return type instanceof IrType.VectorType ? out.vector(lanes) : lanes.getFirst();
  }
}
