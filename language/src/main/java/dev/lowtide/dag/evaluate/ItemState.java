package dev.lowtide.dag.evaluate;

import dev.lowtide.launch.Size3;
import org.jspecify.annotations.Nullable;

/** What one work-item of a group keeps while the others run. */
final class ItemState {
  static final int ENDED = -1;

  /** Its number in the group, with x fastest. */
  final int number;

  final Size3 localId;
  final Segment stack;

  /** The slots of the frame that outlive a barrier. */
  final long[] numbers;

  final @Nullable Object[] objects;

  /** The block at which its next turn starts, or {@link #ENDED}. */
  int nextBlock;

  long steps;

  ItemState(int number, Size3 localId, Segment stack, Keeping keeping) {
    this.number = number;
    this.localId = localId;
    this.stack = stack;
    numbers = new long[keeping.numbers()];
    objects = new Object[keeping.objects()];
  }
}
