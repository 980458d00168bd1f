package dev.lowtide.reference;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.WorkItemIntrinsic;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out registers, and keeps the values that they start with. */
final class Registers {
  private static final int LIMIT = 1 << 23;

  /** The first registers hold three numbers for each of these, and then three pointers. */
  private static final List<WorkItemIntrinsic.Kind> QUERIES =
      List.of(
          WorkItemIntrinsic.Kind.LOCAL_ID,
          WorkItemIntrinsic.Kind.GROUP_ID,
          WorkItemIntrinsic.Kind.LOCAL_SIZE,
          WorkItemIntrinsic.Kind.GLOBAL_SIZE,
          WorkItemIntrinsic.Kind.GROUP_COUNT,
          WorkItemIntrinsic.Kind.DISPATCH_POINTER,
          WorkItemIntrinsic.Kind.KERNARG_POINTER,
          WorkItemIntrinsic.Kind.IMPLICIT_ARGUMENT_POINTER);

  private final SourceLocation location;
  private long[] bits = new long[256];
  private @Nullable Doubt[] doubts = new Doubt[256];
  private int count = 3 * QUERIES.size();

  /** Takes the place to blame for a kernel that needs too many. */
  Registers(SourceLocation location) {
    this.location = location;
  }

  /** The register that answers a work-item intrinsic. */
  static int of(WorkItemIntrinsic.Kind kind, int dimension) {
    return 3 * QUERIES.indexOf(kind) + dimension;
  }

  int count() {
    return count;
  }

  Scalar fresh(int width) {
    Scalar scalar = new Scalar(count, width);
    count += scalar.words();
    if (count > LIMIT) {
      throw new InputException(location, "the kernel has more values than the limit of " + LIMIT);
    }
    if (count > bits.length) {
      bits = Arrays.copyOf(bits, 2 * count);
      doubts = Arrays.copyOf(doubts, 2 * count);
    }
    return scalar;
  }

  Scalar constant(int width, BigInteger value, @Nullable Doubt doubt) {
    Scalar scalar = fresh(width);
    for (int i = 0; i < scalar.words(); i++) {
      bits[scalar.slot() + i] = value.shiftRight(64 * i).longValue() & Bits.mask(width - 64 * i);
      doubts[scalar.slot() + i] = doubt;
    }
    return scalar;
  }

  WorkItem newWorkItem(WorkGroup group) {
    return new WorkItem(group, Arrays.copyOf(bits, count), Arrays.copyOf(doubts, count));
  }
}
