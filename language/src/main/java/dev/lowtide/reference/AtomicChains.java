package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which accesses the atomics of a run put in order. An atomic write publishes all that its
 * work-item has done or learned. An atomic whose result is used learns what has been published at
 * its address. At a barrier, the work-items of a group learn from each other.
 *
 * <p>Each of those is a link that points to the earlier ones that it learns from. An access comes
 * before the present if a chain leads back to a link that publishes it.
 */
final class AtomicChains {
  /** Stands for all work-items of a group, in their accesses to local or to global memory. */
  private static final int ALL_IN_LOCAL = -1;

  private static final int ALL_IN_GLOBAL = -2;

  /** Stands for the group's copies that have been waited for. */
  private static final int COPIES = AccessHistory.COPIER;

  private static final int BYTES_OF_A_LINK = 128;

  private record Author(long group, int item) {}

  /** Each group has its own local memory. */
  private record Address(Memory memory, int offset, long group) {}

  private static final class Link {
    final int time;
    final List<Author> publishes;
    final List<Link> earlier;
    int lastSearch;

    Link(int time, List<Author> publishes, List<Link> earlier) {
      this.time = time;
      this.publishes = publishes;
      this.earlier = earlier;
    }
  }

  private final Map<Address, Link> lastWrites = new HashMap<>();

  /** What each work-item of the current group has learned. */
  private final @Nullable Link[] known;

  private int now;

  // A search goes back in time only as far as it must, and later questions go on from there.
  private @Nullable Link searchStart;
  private int search;
  private final Queue<Link> frontier =
      new PriorityQueue<>(Comparator.comparingInt(link -> -link.time));
  private Map<Author, Integer> publishedUpTo = new HashMap<>();

  AtomicChains(int groupSize) {
    known = new Link[groupSize];
  }

  /** The time of an access that is made now. */
  int now() {
    return now;
  }

  void startGroup() {
    Arrays.fill(known, null);
  }

  void noteAtomic(WorkItem item, Instruction source, Memory memory, int offset, boolean writes) {
    item.dispatch().reserve(BYTES_OF_A_LINK, source.location());
    long group = item.group().index();
    var address = new Address(memory, offset, memory.kind() == Memory.Kind.LOCAL ? group : -1);
    Link link =
        link(
            writes
                ? List.of(new Author(group, item.localIndex()), new Author(group, COPIES))
                : List.of(),
            known[item.localIndex()],
            lastWrites.get(address));
    if (writes) {
      lastWrites.put(address, link);
    }
    if (item.dispatch().translation().isObserved(source)) {
      known[item.localIndex()] = link;
    }
  }

  void noteBarrier(long group, boolean fencesLocal, boolean fencesGlobal) {
    List<Author> authors =
        Stream.of(ALL_IN_LOCAL, ALL_IN_GLOBAL)
            .filter(all -> all == ALL_IN_LOCAL ? fencesLocal : fencesGlobal)
            .map(all -> new Author(group, all))
            .toList();
    Arrays.fill(known, link(authors, known));
  }

  private Link link(List<Author> publishes, @Nullable Link... earlier) {
    Set<Link> distinct = new LinkedHashSet<>();
    for (Link link : earlier) {
      if (link != null) {
        distinct.add(link);
      }
    }
    return new Link(now++, publishes, List.copyOf(distinct));
  }

  /** Whether {@code item} has learned of an access that another work-item made at {@code time}. */
  boolean order(WorkItem item, Instruction source, Memory memory, long group, int other, int time) {
    Link start = known[item.localIndex()];
    if (start == null) {
      return false;
    }
    if (!start.equals(searchStart)) {
      searchStart = start;
      search++;
      publishedUpTo = new HashMap<>();
      frontier.clear();
      frontier.add(start);
    }
    var alone = new Author(group, other);
    var together =
        new Author(group, memory.kind() == Memory.Kind.LOCAL ? ALL_IN_LOCAL : ALL_IN_GLOBAL);
    while (publishedUpTo.getOrDefault(alone, -1) < time
        && publishedUpTo.getOrDefault(together, -1) < time) {
      Link link = frontier.peek();
      if (link == null || link.time < time) {
        return false;
      }
      item.spend(1, source);
      visit(frontier.remove());
    }
    return true;
  }

  private void visit(Link link) {
    link.publishes.forEach(author -> publishedUpTo.putIfAbsent(author, link.time));
    for (Link earlier : link.earlier) {
      if (earlier.lastSearch != search) {
        earlier.lastSearch = search;
        frontier.add(earlier);
      }
    }
  }
}
