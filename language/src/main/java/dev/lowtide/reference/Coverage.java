package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which instructions have run. It counts by {@link StepSequence}, so after a fault it also has the
 * rest of the sequence that faulted.
 */
public final class Coverage {
  private static final long NOBODY = 0;
  private static final long SEVERAL = -1;

  private final List<List<Instruction>> sequences;

  /** For each sequence, the one work-item that has run it, or one of the constants. */
  private final long[] runners;

  /** The same for the unoptimized form of the kernel, if that has run. */
  private @Nullable Coverage source;

  Coverage(List<List<Instruction>> sequences) {
    this.sequences = sequences;
    this.runners = new long[sequences.size()];
  }

  Coverage ofSource(List<List<Instruction>> unoptimized) {
    if (source == null) {
      source = new Coverage(unoptimized);
    }
    return source;
  }

  /** {@code workItem} is positive. Threads may race here, but none can turn a mark off. */
  void note(int sequence, long workItem) {
    long known = runners[sequence];
    if (known != workItem && known != SEVERAL) {
      runners[sequence] = known == NOBODY ? workItem : SEVERAL;
    }
  }

  /** Adds another launch's, and tells whether that has run anything new. */
  public boolean add(Coverage launch) {
    if (launch.source != null) {
      ofSource(launch.source.sequences).add(launch.source);
    }
    boolean grows = false;
    for (int sequence = 0; sequence < runners.length; sequence++) {
      grows |= runners[sequence] == NOBODY && launch.runners[sequence] != NOBODY;
      if (runners[sequence] == NOBODY || launch.runners[sequence] == SEVERAL) {
        runners[sequence] = launch.runners[sequence];
      }
    }
    return grows;
  }

  public boolean isComplete() {
    return missed().findAny().isEmpty();
  }

  public Stream<Instruction> run() {
    return where(sequence -> runners[sequence] != NOBODY);
  }

  public Stream<Instruction> missed() {
    return where(sequence -> runners[sequence] == NOBODY);
  }

  /** What two or more work-items of one launch have run, in the IR or in the source. */
  public Stream<Instruction> runBySeveral() {
    return Stream.concat(
        where(sequence -> runners[sequence] == SEVERAL),
        source == null ? Stream.empty() : source.runBySeveral());
  }

  /** What has run here, and not in {@code other}. */
  public Stream<Instruction> beyond(Coverage other) {
    return where(sequence -> runners[sequence] != NOBODY && other.runners[sequence] == NOBODY);
  }

  private Stream<Instruction> where(IntPredicate test) {
    return IntStream.range(0, runners.length)
        .filter(test)
        .mapToObj(sequences::get)
        .flatMap(List::stream);
  }
}
