package dev.lowtide.dag.translate;

import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Memory that the source reads and the target's ABI lacks, or has elsewhere. A pointer into one is
 * an offset, and is followed from its origin to the loads that use it.
 */
enum LaunchBlock {
  /** The arguments, which R600 keeps out of the constant address space. */
  PARAMETERS,
  /** HSA's dispatch packet, which R600 does not have. */
  DISPATCH_PACKET,
  /** The hidden arguments of HSA's code object version 5. */
  HIDDEN_ARGUMENTS;

  /**
   * The block as a vector of dwords.
   *
   * @param implicit reads one of the ABI's four implicit arguments
   */
  Value dwords(Builder b, IntFunction<Value> implicit) {
    Function<LaunchValue, Value> launch = value -> b.launchValue(value, ValueType.I32);
    Value sizeXY =
        b.or(
            launch.apply(LaunchValue.LOCAL_SIZE_X),
            b.shiftLeft(launch.apply(LaunchValue.LOCAL_SIZE_Y), 16));
    if (this == DISPATCH_PACKET) {
      return b.vector(
          6,
          index ->
              switch (index) {
                case 0 -> b.shiftLeft(implicit.apply(0), 16);
                case 1 -> sizeXY;
                case 2 -> launch.apply(LaunchValue.LOCAL_SIZE_Z);
                default -> launch.apply(LaunchValue.GLOBAL_SIZE_X.in(index - 3));
              });
    }
    return b.vector(
        17,
        index ->
            switch (index) {
              case 0, 1, 2 -> launch.apply(LaunchValue.GROUP_COUNT_X.in(index));
              case 3 -> sizeXY;
              case 4 -> launch.apply(LaunchValue.LOCAL_SIZE_Z);
              case 10, 12, 14 -> implicit.apply(index / 2 - 4);
              case 16 -> implicit.apply(0);
              default -> b.i32(0);
            });
  }
}
