package dev.lowtide.backend.si.code;

import dev.lowtide.dag.LaunchValue;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the hardware puts in registers before a kernel starts. The SGPRs are, of those asked for:
 * the scratch descriptor, the dispatch packet's and the arguments' addresses, the group ids, and
 * the wave's offset into scratch memory. The local ids are in v0 to v2.
 *
 * @param shader what a shader has instead; null for a kernel
 */
public record KernelInputs(
    boolean scratch, Set<LaunchValue> values, @Nullable ShaderRegisters shader) {
  private static final List<LaunchValue> SCALAR_ORDER =
      List.of(
          LaunchValue.DISPATCH_POINTER,
          LaunchValue.ARGUMENT_POINTER,
          LaunchValue.GROUP_ID_X,
          LaunchValue.GROUP_ID_Y,
          LaunchValue.GROUP_ID_Z);

  public boolean has(LaunchValue value) {
    return values.contains(value);
  }

  /** The first SGPR of an address or a group id. */
  public int scalarRegister(LaunchValue value) {
    return scalarsBefore(SCALAR_ORDER.indexOf(value));
  }

  /** How many SGPRs the driver fills, before those that the hardware does. */
  public int userScalars() {
    return shader != null ? ShaderRegisters.FIRST_SCALAR : scalarRegister(LaunchValue.GROUP_ID_X);
  }

  public int waveOffsetRegister() {
    return shader != null ? shader.scalars() : scalarsBefore(SCALAR_ORDER.size());
  }

  /** The first SGPR of the scratch descriptor. */
  int scratchRegister() {
    return shader != null ? shader.scratchRegister() : 0;
  }

  /** An SGPR past all of these, and past that descriptor. */
  public int spareRegister() {
    return Math.max(waveOffsetRegister() + 1, scratchRegister() + 4);
  }

  private int scalarsBefore(int position) {
    return (scratch ? 4 : 0)
        + SCALAR_ORDER.subList(0, position).stream()
            .filter(this::has)
            .mapToInt(value -> value.isPointer() ? 2 : 1)
            .sum();
  }

  /** How many of the local ids are set up. */
  public int localIds() {
    return has(LaunchValue.LOCAL_ID_Z) ? 3 : has(LaunchValue.LOCAL_ID_Y) ? 2 : 1;
  }
}
