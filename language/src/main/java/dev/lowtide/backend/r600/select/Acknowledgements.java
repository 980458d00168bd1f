package dev.lowtide.backend.r600.select;

import dev.lowtide.backend.r600.code.Stretch;
import dev.lowtide.backend.r600.code.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.ListIterator;

/**
 * Global writes finish in the background, and a fence can wait only for those that ask to be
 * acknowledged. This has each write ask that a fence may follow, and drops the waits before which
 * none can be under way.
 */
final class Acknowledgements {
  private Acknowledgements() {}

  static void settle(List<Stretch> stretches) {
    int[] loopEnds = loopEnds(stretches);
    // For each open construct: whether a wave that skips it may have writes under way.
    Deque<Boolean> skipping = new ArrayDeque<>();
    boolean isPending = false;
    int outerLoopEnd = -1;
    int lastInWaitingLoop = -1;
    for (int index = 0; index < stretches.size(); index++) {
      for (ListIterator<Task> tasks = stretches.get(index).tasks().listIterator();
          tasks.hasNext(); ) {
        Task task = tasks.next();
        if (!(task instanceof Task.Await)) {
          isPending |= isUnwatched(task);
        } else if (isPending) {
          isPending = false;
          lastInWaitingLoop = outerLoopEnd;
        } else {
          tasks.remove();
        }
      }
      switch (stretches.get(index).ending()) {
        case IF -> skipping.push(isPending);
        case ELSE -> {
          isPending |= skipping.pop();
          skipping.push(isPending);
        }
        case LOOP -> {
          skipping.push(isPending);
          outerLoopEnd = Math.max(outerLoopEnd, loopEnds[index]);
          isPending |= hasUnwatched(stretches.subList(index + 1, loopEnds[index] + 1));
        }
        case END_IF, END_LOOP -> isPending |= skipping.pop();
        case END -> {}
      }
    }
    mark(stretches, lastInWaitingLoop);
  }

  private static void mark(List<Stretch> stretches, int lastInWaitingLoop) {
    boolean isFollowed = false;
    for (int index = stretches.size() - 1; index >= 0; index--) {
      List<Task> tasks = stretches.get(index).tasks();
      for (int at = tasks.size() - 1; at >= 0; at--) {
        isFollowed |= index <= lastInWaitingLoop || tasks.get(at) instanceof Task.Await;
        if (isFollowed && isUnwatched(tasks.get(at))) {
          tasks.set(at, ((Task.Write) tasks.get(at)).with(Task.Receipt.LATER));
        }
      }
    }
  }

  /** For each stretch that a loop follows, the last stretch of that loop. */
  private static int[] loopEnds(List<Stretch> stretches) {
    int[] ends = new int[stretches.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int index = 0; index < ends.length; index++) {
      switch (stretches.get(index).ending()) {
        case LOOP -> open.push(index);
        case END_LOOP -> ends[open.pop()] = index;
        default -> {}
      }
    }
    return ends;
  }

  private static boolean hasUnwatched(List<Stretch> stretches) {
    return stretches.stream()
        .anyMatch(stretch -> stretch.tasks().stream().anyMatch(Acknowledgements::isUnwatched));
  }

  private static boolean isUnwatched(Task task) {
    return task instanceof Task.Write write && write.receipt() == Task.Receipt.NONE;
  }
}
