package dev.lowtide.dag;

import dev.lowtide.base.ConstantTables;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.Shader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel's nodes take for granted: where things are in memory, and the float mode.
 *
 * @param argumentOffsets the place of each parameter in the argument block
 * @param implicitOffset the place of {@code work_dim} and the global offsets in that block
 * @param localBytes the size of the kernel's own local variables, which start at address 0
 * @param privateBytes the size of a work-item's stack, which starts at address 0
 * @param constants the constant tables, at {@link LaunchValue#CONSTANT_POINTER}
 * @param variables those that all kernels of the module share, at {@link
 *     LaunchValue#VARIABLE_POINTER}; empty if this one uses none
 * @param flushSingle whether f32 arithmetic flushes denormals
 * @param flushDouble whether f64 arithmetic flushes denormals
 * @param maximumGroupSize the most work-items that a group may have
 * @param shader the registers of the parameters and the result; null for a kernel
 */
public record KernelLayout(
    List<Integer> argumentOffsets,
    int implicitOffset,
    int localBytes,
    int privateBytes,
    ConstantTables constants,
    ConstantTables variables,
    boolean flushSingle,
    boolean flushDouble,
    int maximumGroupSize,
    @Nullable Shader shader) {

  /** The size of the implicit arguments. */
  public static final int IMPLICIT_BYTES = 16;

  /** Where the parameters start in R600's argument block, after its nine sizes. */
  public static int firstArgumentOffset(Gpu gpu) {
    return gpu == Gpu.R600 ? 36 : 0;
  }
}
