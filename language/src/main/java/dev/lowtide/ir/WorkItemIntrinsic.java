package dev.lowtide.ir;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An intrinsic of either family, {@code llvm.amdgcn} or {@code llvm.r600}, that asks about the
 * launch or waits for the work-group.
 *
 * @param dimension 0 to 2; 0 for the kinds that have none
 */
public record WorkItemIntrinsic(Kind kind, int dimension) {
  /** What is asked for. The first five are {@code i32}s with a dimension. */
  public enum Kind {
    LOCAL_ID,
    GROUP_ID,
    LOCAL_SIZE,
    GLOBAL_SIZE,
    GROUP_COUNT,
    DISPATCH_POINTER,
    KERNARG_POINTER,
    IMPLICIT_ARGUMENT_POINTER,
    BARRIER
  }

  private static final Map<String, WorkItemIntrinsic> BY_NAME = byName();

  /** What {@code callee} asks for, or null if it is any other function. */
  public static @Nullable WorkItemIntrinsic of(IrFunction callee) {
    return BY_NAME.get(callee.intrinsic());
  }

  /** What {@code instruction} asks for, or null if it is no call of such an intrinsic. */
  public static @Nullable WorkItemIntrinsic of(Instruction instruction) {
    return instruction.operation() instanceof Operation.Call call ? of(call.callee()) : null;
  }

  private static Map<String, WorkItemIntrinsic> byName() {
    Map<String, WorkItemIntrinsic> names = new HashMap<>();
    for (int dimension = 0; dimension < 3; dimension++) {
      char axis = "xyz".charAt(dimension);
      add(names, "amdgcn.workitem.id." + axis, Kind.LOCAL_ID, dimension);
      add(names, "amdgcn.workgroup.id." + axis, Kind.GROUP_ID, dimension);
      add(names, "r600.read.tidig." + axis, Kind.LOCAL_ID, dimension);
      add(names, "r600.read.tgid." + axis, Kind.GROUP_ID, dimension);
      add(names, "r600.read.local.size." + axis, Kind.LOCAL_SIZE, dimension);
      add(names, "r600.read.global.size." + axis, Kind.GLOBAL_SIZE, dimension);
      add(names, "r600.read.ngroups." + axis, Kind.GROUP_COUNT, dimension);
    }
    add(names, "amdgcn.dispatch.ptr", Kind.DISPATCH_POINTER, 0);
    add(names, "amdgcn.kernarg.segment.ptr", Kind.KERNARG_POINTER, 0);
    add(names, "amdgcn.implicitarg.ptr", Kind.IMPLICIT_ARGUMENT_POINTER, 0);
    add(names, "r600.implicitarg.ptr", Kind.IMPLICIT_ARGUMENT_POINTER, 0);
    add(names, "amdgcn.s.barrier", Kind.BARRIER, 0);
    add(names, "r600.group.barrier", Kind.BARRIER, 0);
    return names;
  }

  private static void add(
      Map<String, WorkItemIntrinsic> names, String name, Kind kind, int dimension) {
    names.put("llvm." + name, new WorkItemIntrinsic(kind, dimension));
  }
}
