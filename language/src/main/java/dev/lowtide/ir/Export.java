package dev.lowtide.ir;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.ShaderPort;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a call of {@code llvm.amdgcn.exp}, its compressed form or {@code llvm.r600.store.swizzle}
 * sends, and where.
 *
 * @param gpu the one that has the intrinsic
 * @param code SI's number for the target, or R600's for its kind
 * @param dwords for each dword of the target that is written, the operand that has it; on R600, the
 *     one operand has all four
 * @param element the type of all that a lane can send there
 */
public record Export(
    Gpu gpu, ShaderPort port, int code, SortedMap<Integer, Integer> dwords, IrType element) {
  private static final List<ShaderPort.Kind> R600_KINDS =
      List.of(ShaderPort.Kind.PIXEL, ShaderPort.Kind.POS, ShaderPort.Kind.PARAM);

  /**
   * The export that an instruction is, or null.
   *
   * @throws InputException if the hardware has no such target
   */
  public static @Nullable Export of(Instruction instruction) {
    return switch (instruction.operation() instanceof Operation.Call call ? call.intrinsic() : "") {
      case "llvm.r600.store.swizzle" -> onR600(instruction);
      case "llvm.amdgcn.exp" -> onSi(instruction, 1);
      case "llvm.amdgcn.exp.compr" -> onSi(instruction, 2);
      default -> null;
    };
  }

  /** Whether two dwords hold four values of 16 bits. */
  public boolean isCompressed() {
    return element.scalar().equals(IrType.HALF) || element.scalar().equals(IrType.I16);
  }

  private static Export onR600(Instruction call) {
    int base = immediate(call, 1);
    int kind = immediate(call, 2);
    if (kind < 0 || kind >= R600_KINDS.size() || !R600_KINDS.get(kind).has(base)) {
      throw new InputException(
          call.location(), "R600 has no export of type " + kind + " with the base " + base);
    }
    return new Export(
        Gpu.R600,
        new ShaderPort(R600_KINDS.get(kind), base),
        kind,
        new TreeMap<>(Map.of(0, 0)),
        call.operand(0).type());
  }

  /** The mask has a bit for each value, so two for a compressed dword. */
  private static Export onSi(Instruction call, int valuesInDword) {
    int target = immediate(call, 0);
    SortedMap<Integer, Integer> dwords = new TreeMap<>();
    for (int value = 0; value < 4; value++) {
      if ((immediate(call, 1) >> value & 1) != 0) {
        dwords.put(value / valuesInDword, 2 + value / valuesInDword);
      }
    }
    return new Export(
        Gpu.SI,
        siPort(call, target),
        target,
        dwords,
        new IrType.VectorType(call.operand(2).type().scalar(), 4));
  }

  private static ShaderPort siPort(Instruction call, int target) {
    if (target >= 0 && target < 8) {
      return new ShaderPort(ShaderPort.Kind.MRT, target);
    } else if (target == 8 || target == 9) {
      return new ShaderPort(target == 8 ? ShaderPort.Kind.MRTZ : ShaderPort.Kind.NULL, 0);
    } else if (target >= 12 && target < 16) {
      return new ShaderPort(ShaderPort.Kind.POS, target - 12);
    } else if (target >= 32 && target < 64) {
      return new ShaderPort(ShaderPort.Kind.PARAM, target - 32);
    }
    throw new InputException(call.location(), "SI has no export target " + target);
  }

  private static int immediate(Instruction call, int operand) {
    return ((Constant.IntConstant) call.operand(operand)).value().intValue();
  }
}
