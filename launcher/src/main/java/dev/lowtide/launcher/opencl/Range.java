package dev.lowtide.launcher.opencl;

import dev.lowtide.api.Launcher;
import java.util.Arrays;
import java.util.List;

/** The work-items of a launch, once the device and the kernel are known to allow them. */
final class Range {
  private static final double MOST_ITEMS = 0x1p40;

  private final int[] global;
  private final int[] offset;

  /** Empty if the launcher is to choose. */
  private final int[] local;

  private Range(int[] global, int[] offset, int[] local) {
    this.global = global;
    this.offset = offset;
    this.local = local;
  }

  /** The one work-item of a task. */
  static Range single(Kernel kernel) {
    return new Range(new int[] {1}, new int[1], new int[] {1}).requiredBy(kernel);
  }

  static Range of(Call call, Kernel kernel) {
    long dimensions = call.count("work_dim");
    Status.INVALID_WORK_DIMENSION.unless(
        dimensions >= 1 && dimensions <= 3, "work_dim is {}, not 1, 2 or 3", dimensions);
    long globals = call.optional("global_work_size");
    long offsets = call.optional("global_work_offset");
    long locals = call.optional("local_work_size");
    Status.INVALID_GLOBAL_WORK_SIZE.unless(globals != 0, "global_work_size is NULL");
    var range =
        new Range(
            new int[(int) dimensions],
            new int[(int) dimensions],
            new int[locals == 0 ? 0 : (int) dimensions]);
    double items = 1;
    long group = 1;
    for (int i = 0; i < dimensions; i++) {
      int global =
          size(
              "global_work_size",
              globals,
              i,
              1,
              Integer.MAX_VALUE,
              Status.INVALID_GLOBAL_WORK_SIZE);
      range.global[i] = global;
      items *= global;
      if (offsets != 0) {
        range.offset[i] =
            size(
                "global_work_offset",
                offsets,
                i,
                0,
                Integer.MAX_VALUE,
                Status.INVALID_GLOBAL_OFFSET);
      }
      if (locals != 0) {
        Status.INVALID_WORK_GROUP_SIZE.unless(
            Host.word(locals, i) != 0, "local_work_size[{}] is 0", i);
        range.local[i] =
            size("local_work_size", locals, i, 1, Gpu.LARGEST_GROUP, Status.INVALID_WORK_ITEM_SIZE);
        Status.INVALID_WORK_GROUP_SIZE.unless(
            global % range.local[i] == 0,
            "local_work_size[{}] is {}, which does not divide the global size {}",
            i,
            range.local[i],
            global);
        group *= range.local[i];
      }
    }
    Status.INVALID_GLOBAL_WORK_SIZE.unless(
        items <= MOST_ITEMS, "global_work_size has more than 2^40 work-items");
    Status.INVALID_WORK_GROUP_SIZE.unless(
        group <= Gpu.LARGEST_GROUP,
        "local_work_size has {} work-items, and the limit is {}",
        group,
        Gpu.LARGEST_GROUP);
    return range.requiredBy(kernel);
  }

  private static int size(String name, long array, int index, int least, int most, Status wrong) {
    long size = Host.word(array, index);
    if (size < least || size > most) {
      throw wrong.because(
          "{}[{}] is {}, not from {} to {}", name, index, Long.toUnsignedString(size), least, most);
    }
    return (int) size;
  }

  private Range requiredBy(Kernel kernel) {
    List<Integer> required = kernel.info.requiredGroupSize();
    for (int i = 0; i < required.size(); i++) {
      if (local.length == 0 || required.get(i) != (i < local.length ? local[i] : 1)) {
        throw Status.INVALID_WORK_GROUP_SIZE.because(
            "local_work_size is {}, but kernel {} requires {}",
            local.length == 0 ? "NULL" : Arrays.toString(local),
            kernel.info.name(),
            required);
      }
    }
    return this;
  }

  boolean isSameAs(Range other) {
    return Arrays.equals(global, other.global)
        && Arrays.equals(offset, other.offset)
        && Arrays.equals(local, other.local);
  }

  Launcher applyTo(Launcher launcher) {
    Launcher sized = launcher.global(global).offset(offset);
    return local.length == 0 ? sized : sized.local(local);
  }
}
