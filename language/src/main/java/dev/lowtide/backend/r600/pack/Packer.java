package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.r600.code.Alu;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Packs a stretch's tasks, in order, each into the earliest group or fetch clause that its operands
 * allow and that has room. A task moves back past only a window of others.
 */
final class Packer {
  private static final int MOST_FETCHES = 16;

  /** So many groups always fit a clause of 128 words. */
  private static final int MOST_TIED = 16;

  /** A group of a clause; any other clause counts as one group. */
  private record Position(int clause, int group) implements Comparable<Position> {
    static final Position START = new Position(0, 0);

    @Override
    public int compareTo(Position other) {
      return clause != other.clause
          ? Integer.compare(clause, other.clause)
          : Integer.compare(group, other.group);
    }

    Position max(Position other) {
      return compareTo(other) >= 0 ? this : other;
    }

    Position next() {
      return new Position(clause, group + 1);
    }
  }

  private final Channels channels;
  private final int window;
  private final List<Clause> clauses = new ArrayList<>();

  /** For each register and memory: where it may next be read, and where it was last read. */
  private final Map<Object, Position> ready = new HashMap<>();

  private final Map<Object, Position> lastRead = new HashMap<>();

  /** Where the code ended after each of the last tasks. */
  private final Deque<Position> ends = new ArrayDeque<>();

  /** No task goes before this: the start of the window, or a trap. */
  private Position floor = Position.START;

  private Packer(Channels channels, int window) {
    this.window = window;
    this.channels = channels;
  }

  static List<Clause> pack(List<Task> tasks, Channels channels, int window) {
    Packer packer = new Packer(channels, window);
    tasks.forEach(packer::place);
    return packer.clauses;
  }

  private void place(Task task) {
    List<Input.Register> sources = task.read();
    List<Object> reads = new ArrayList<>(sources);
    List<Object> writes = new ArrayList<>(task.written());
    task.touches().forEach(touch -> (touch.writes() ? writes : reads).add(touch.memory()));
    sources.forEach(register -> channels.choose(register, channels.suggestion()));

    // A group reads before it writes, so it may overwrite what it reads.
    floor = ends.size() > window ? floor.max(ends.removeFirst()) : floor;
    Position earliest = floor;
    for (Object read : reads) {
      earliest = earliest.max(ready.getOrDefault(read, Position.START));
    }
    for (Object written : writes) {
      earliest =
          earliest
              .max(ready.getOrDefault(written, Position.START))
              .max(lastRead.getOrDefault(written, Position.START));
    }
    Position last =
        switch (task) {
          case Task.Compute compute ->
              compute(
                  compute,
                  compute.first().getFirst().op().setsPredicate() ? earliest.max(end()) : earliest);
          case Task.Fetch fetch -> fetch(fetch, earliest);
          case Task.Output export -> append(new Clause.Output(export));
          case Task.Await _ -> append(new Clause.Await());
          case Task.Halt _ -> append(new Clause.Halt());
          case Task.Write write -> append(new Clause.Export(write));
        };
    reads.forEach(read -> lastRead.merge(read, last, Position::max));
    writes.forEach(written -> ready.put(written, last.next()));
    ends.addLast(end());
    floor = task instanceof Task.Halt ? last : floor;
  }

  private Position end() {
    return clauses.isEmpty()
        ? Position.START
        : new Position(
            clauses.size() - 1,
            clauses.getLast() instanceof Clause.Groups alu ? alu.steps().size() - 1 : 0);
  }

  private Position append(Clause clause) {
    clauses.add(clause);
    return new Position(clauses.size() - 1, 0);
  }

  private Position fetch(Task.Fetch fetch, Position earliest) {
    fetch.written().forEach(register -> channels.choose(register, channels.suggestion()));
    for (int index = earliest.clause() + Math.min(earliest.group(), 1);
        index < clauses.size();
        index++) {
      if (clauses.get(index) instanceof Clause.Fetches(var fetches)
          && fetches.size() < MOST_FETCHES) {
        fetches.add(fetch);
        return new Position(index, 0);
      }
    }
    return append(new Clause.Fetches(new ArrayList<>(List.of(fetch))));
  }

  /**
   * Prefers any group that exists to a new one, and a new one in a clause that exists to a new
   * clause.
   */
  private Position compute(Task.Compute task, Position earliest) {
    int firstRun = -1;
    for (int index = earliest.clause(); index < clauses.size(); index++) {
      if (clauses.get(index) instanceof Clause.Groups run) {
        firstRun = firstRun < 0 ? index : firstRun;
        for (int group = index == earliest.clause() ? earliest.group() : 0;
            group < run.steps().size();
            group++) {
          if (tryAt(run, group, task)) {
            return new Position(index, task.second() == null ? group : group + 1);
          }
        }
      }
    }
    int index =
        firstRun >= 0
            ? firstRun
            : append(new Clause.Groups(new ArrayList<>(), new BitSet())).clause();
    Clause.Groups run = (Clause.Groups) clauses.get(index);
    if (!tryAt(run, run.steps().size(), task)) {
      throw new IllegalStateException("no group can hold " + task);
    }
    return new Position(index, run.steps().size() - 1);
  }

  private boolean tryAt(Clause.Groups run, int index, Task.Compute task) {
    Group first = groupAt(run, index);
    for (Alu alu : task.first()) {
      first = first == null ? null : first.with(alu, channels);
    }
    if (first == null) {
      return false;
    }
    Alu follower = task.second();
    if (follower == null) {
      if (!canLock(run, index, List.of(first))) {
        return false;
      }
      put(run, index, first);
      return true;
    }
    Group second = groupAt(run, index + 1).with(follower, channels);
    if (second == null
        || !canLock(run, index, List.of(first, second))
        || run.tied().nextClearBit(index + 1) - run.tied().previousClearBit(index - 1)
            > MOST_TIED) {
      return false;
    }
    put(run, index, first);
    put(run, index + 1, second);
    run.tied().set(index);
    return true;
  }

  /**
   * Whether one clause can lock the constants of these groups at an index, and of those tied to
   * them.
   */
  private static boolean canLock(Clause.Groups run, int index, List<Group> groups) {
    int start = run.tied().previousClearBit(index - 1) + 1;
    int end = run.tied().nextClearBit(index + groups.size() - 1) + 1;
    return end - start == 1
        || Group.windows(
                    Stream.concat(
                            IntStream.range(start, end).mapToObj(at -> groupAt(run, at)),
                            groups.stream())
                        .toList())
                .size()
            <= 2;
  }

  private static Group groupAt(Clause.Groups run, int index) {
    return index < run.steps().size() ? run.steps().get(index) : Group.EMPTY;
  }

  private void put(Clause.Groups run, int index, Group group) {
    if (index == run.steps().size()) {
      run.steps().add(group);
    } else {
      run.steps().set(index, group);
    }
    for (Group.Member member : group.members()) {
      if (member.alu().result() instanceof Input.Register register) {
        channels.choose(register, member.channel());
      }
    }
  }
}
