package dev.lowtide.backend.si.code;

import dev.lowtide.base.Shader;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a shader finds its parameters. The scalar ones start at s2, and the others at v0. Each of a
 * pixel shader's first sixteen of those has a bit in two masks, and no registers unless it is used.
 *
 * @param first the first register of each parameter
 * @param enabled the mask of the inputs that get their values
 * @param allocated the mask of those that take up registers
 */
public record ShaderRegisters(
    Shader shader, List<Integer> first, int scalars, int vectors, int enabled, int allocated) {
  /** s[0:1] lead to the scratch memory. */
  public static final int FIRST_SCALAR = 2;

  private static final int PIXEL_INPUTS = 16;
  private static final int PERSPECTIVE_MODES = 0xf;
  private static final int INTERPOLATION_MODES = 0x7f;
  private static final int POSITION_W = 1 << 11;

  /**
   * As in LLVM, it is the IR that decides what is used, so no rewrite changes a shader's interface.
   */
  public static ShaderRegisters of(Shader shader) {
    boolean isPixel = shader.stage() == Shader.Stage.PS;
    List<Integer> bits = new ArrayList<>();
    int position = 0;
    int enabled = 0;
    for (Shader.Input input : shader.inputs()) {
      int bit = isPixel && !input.isScalar() && position < PIXEL_INPUTS ? 1 << position++ : 0;
      enabled |= input.isUsed() ? bit : 0;
      bits.add(bit);
    }
    int allocated = enabled | shader.initialInputs();
    // The GPU hangs without an interpolation mode, and W needs one with perspective.
    int forced =
        isPixel
                && (allocated
                        & ((allocated & POSITION_W) != 0 ? PERSPECTIVE_MODES : INTERPOLATION_MODES))
                    == 0
            ? 1
            : 0;

    List<Integer> first = new ArrayList<>();
    int scalars = FIRST_SCALAR;
    int vectors = 2 * forced;
    for (Shader.Input input : shader.inputs()) {
      int bit = bits.get(first.size());
      first.add(input.isScalar() ? scalars : vectors);
      scalars += input.isScalar() ? input.fields().size() : 0;
      vectors += !input.isScalar() && (allocated & bit) == bit ? input.fields().size() : 0;
    }
    return new ShaderRegisters(
        shader, first, scalars, vectors, enabled | forced, allocated | forced);
  }

  /** How many SGPRs, or VGPRs, the result takes. */
  public int returned(boolean isScalar) {
    return (int) shader.result().stream().filter(field -> field.isScalar() == isScalar).count();
  }

  /** The descriptor of scratch memory goes past the inputs, the wave's offset and the result. */
  int scratchRegister() {
    return Math.ceilDiv(Math.max(scalars + 1, returned(true)), 4) * 4;
  }
}
