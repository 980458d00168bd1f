package dev.lowtide.ir;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Shader;
import java.util.Set;

/**
 * SI's register MODE, as IR sees it. Bits 0 and 1 say how floats round, and bits 2 and 3 how
 * doubles and halves do: to nearest, up, down or toward zero. The next four say which denormals are
 * kept.
 */
public final class ModeRegister {
  public static final int ROUNDING = 0xf;
  public static final int DENORMALS = 0xf0;

  /** The bits that exist. */
  public static final int ALL = 0x7ffff;

  private static final int NUMBER = 1;
  private static final Set<String> WRITERS =
      Set.of("llvm.set.rounding", "llvm.set.fpenv", "llvm.amdgcn.s.setreg");
  private static final Set<String> READERS =
      Set.of("llvm.get.rounding", "llvm.get.fpenv", "llvm.get.fpmode", "llvm.amdgcn.s.getreg");

  /** The bits that {@code s.getreg} or {@code s.setreg} names, in place, and the first of them. */
  public record Field(int mask, int start) {}

  private ModeRegister() {}

  public static boolean isWrittenBy(String intrinsic) {
    return WRITERS.contains(intrinsic);
  }

  /** A wave has one register, so of a last operand that may vary it takes the first lane's. */
  public static boolean takesFirstLane(Instruction call) {
    return isWrittenBy(IrBuilder.intrinsicOf(call))
        && !(call.operands().getLast() instanceof Constant);
  }

  public static boolean isUsedBy(String intrinsic) {
    return WRITERS.contains(intrinsic) || READERS.contains(intrinsic);
  }

  /**
   * What a kernel or a shader starts with. Only graphics stages are not in IEEE mode by default.
   */
  public static int initial(IrFunction entry) {
    Shader.Stage stage = Shaders.stage(entry.callingConvention());
    boolean isCompute = stage == null || stage == Shader.Stage.CS;
    return kept(entry.denormalMode(IrType.FLOAT, Gpu.SI)) << 4
        | kept(entry.denormalMode(IrType.DOUBLE, Gpu.SI)) << 6
        | bit(entry, "amdgpu-dx10-clamp", true) << 8
        | bit(entry, "amdgpu-ieee", isCompute) << 9;
  }

  private static int kept(DenormalMode mode) {
    return (mode.flushesInputs() ? 0 : 1) | (mode.flushesResults() ? 0 : 2);
  }

  private static int bit(IrFunction entry, String attribute, boolean otherwise) {
    String stated = entry.attributes().get(attribute);
    return (stated == null ? otherwise : stated.equals("true")) ? 1 : 0;
  }

  /**
   * Reads the first operand of {@code s.getreg} or {@code s.setreg}.
   *
   * @throws InputException if it names another register
   */
  public static Field field(Instruction call) {
    int code = ((Constant.IntConstant) call.operand(0)).value().intValue();
    if ((code & 63) != NUMBER) {
      throw new InputException(call.location(), "unsupported: a hardware register other than MODE");
    }
    int start = code >> 6 & 31;
    return new Field(-1 >>> (31 - (code >> 11 & 31)) << start & ALL, start);
  }
}
