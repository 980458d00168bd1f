package dev.lowtide.target.si.code;

import dev.lowtide.dag.LaunchValue;
import java.util.List;
import java.util.Set;

/**
 * What the hardware puts in registers before a kernel starts. The SGPRs are, of those asked for:
 * the scratch descriptor, the dispatch packet's and the arguments' addresses, the group ids, and
 * the wave's offset into scratch memory. The local ids are in v0 to v2.
 */
public record KernelInputs(boolean scratch, Set<LaunchValue> values) {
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
    return scalarRegister(LaunchValue.GROUP_ID_X);
  }

  public int waveOffsetRegister() {
    return scalarsBefore(SCALAR_ORDER.size());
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
