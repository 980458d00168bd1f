package dev.lowtide.reference;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Copies registers all at once, as the phis of an edge or the arguments of a call need. */
final class Moves implements Step {
  private final int[] from;
  private final int[] to;

  Moves(List<Scalar> sources, List<Scalar> targets, Registers registers) {
    int[] read = slots(sources);
    int[] written = slots(targets);
    Set<Integer> overwritten = new HashSet<>();
    boolean overlaps = false;
    for (int i = 0; i < read.length; i++) {
      overlaps |= overwritten.contains(read[i]);
      overwritten.add(written[i]);
    }
    int[] spare = overlaps ? slots(List.of(registers.fresh(64 * read.length))) : new int[0];
    from = join(read, spare);
    to = join(spare, written);
  }

  @Override
  public void run(WorkItem item) {
    for (int i = 0; i < from.length; i++) {
      item.set(to[i], item.bits(from[i]), item.doubt(from[i]));
    }
  }

  private static int[] slots(List<Scalar> scalars) {
    int count = 0;
    for (Scalar scalar : scalars) {
      count += scalar.words();
    }
    int[] slots = new int[count];
    int next = 0;
    for (Scalar scalar : scalars) {
      for (int word = 0; word < scalar.words(); word++) {
        slots[next++] = scalar.slot() + word;
      }
    }
    return slots;
  }

  private static int[] join(int[] first, int[] second) {
    int[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
