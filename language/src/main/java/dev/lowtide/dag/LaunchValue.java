package dev.lowtide.dag;

import java.util.List;

/** A value that the launch gives a work-item. Each triple is in the order x, y, z. */
public enum LaunchValue {
  LOCAL_ID_X,
  LOCAL_ID_Y,
  LOCAL_ID_Z,
  GROUP_ID_X,
  GROUP_ID_Y,
  GROUP_ID_Z,
  GROUP_COUNT_X,
  GROUP_COUNT_Y,
  GROUP_COUNT_Z,
  GLOBAL_SIZE_X,
  GLOBAL_SIZE_Y,
  GLOBAL_SIZE_Z,
  LOCAL_SIZE_X,
  LOCAL_SIZE_Y,
  LOCAL_SIZE_Z,
  /** The address of the argument block, in the target's argument space. */
  ARGUMENT_POINTER,
  /** The address of SI's dispatch packet. */
  DISPATCH_POINTER,
  /** The address of the kernel's constant tables. */
  CONSTANT_POINTER,
  /** The address of the module's variables in global memory. */
  VARIABLE_POINTER;

  private static final List<LaunchValue> ALL = List.of(values());

  @SuppressWarnings("EnumOrdinal") // The order of the constants is part of their meaning.
  private final int position = ordinal();

  /** 0, 1 or 2, for a member of a triple. */
  public int dimension() {
    return position % 3;
  }

  /** The member of this one's triple for another dimension. */
  public LaunchValue in(int dimension) {
    return ALL.get(position - dimension() + dimension);
  }

  public boolean isPointer() {
    return compareTo(ARGUMENT_POINTER) >= 0;
  }
}
