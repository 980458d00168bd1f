package dev.lowtide.emulator.tier;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.generate.Generated;
import dev.lowtide.emulator.trace.Bet;
import dev.lowtide.emulator.trace.History;
import dev.lowtide.emulator.trace.Trace;
import dev.lowtide.emulator.trace.Tracer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs generated code. It keeps a few versions, each specialized to a wave that it has seen, and
 * tries those with the most bets first. A wave that all turn away is evaluated, and if that keeps
 * happening it gets a version of its own.
 *
 * <p>Now and then a wave is watched. That finds the versions that most waves fail, those that are
 * hot enough for vectors, and waves that deserve better than the version that takes them.
 */
final class SpecializedNode extends BlockNode {
  private static final int SAMPLING_PERIOD = 128;

  /** With so many versions, a wave that they all turn away makes the last one more general. */
  private static final int ENOUGH_VERSIONS = 3;

  /** Reviews add no version beyond this count. */
  private static final int MAX_VERSIONS = 6;

  private static final int MAX_GENERATED = 64;
  private static final int MISSES_PER_VERSION = 8;

  private final History history = new History();
  private final ReentrantLock changing = new ReentrantLock();
  private volatile Version[] versions = {};
  private int generated;
  private long misses;
  private long missesAllowed;
  private long samples;
  private long nextReview = 8;

  /**
   * Whether a wave has needed the evaluator for the very first micro-op, as when its lanes load
   * from different buffers. Only that one is evaluated then, so that the rest gets a node of its
   * own.
   */
  private boolean startsUntraceable;

  /** The bets of the last watched wave, which get a version only if another wave agrees. */
  private @Nullable List<Bet> proposal;

  SpecializedNode(Routine routine) {
    super(routine);
  }

  @Override
  void execute(Wave wave) {
    boolean isWatched = wave.workspace.isSampleDue(SAMPLING_PERIOD);
    if (isWatched && ++samples >= nextReview) {
      alone(() -> review(wave));
    }
    if (!tryVersions(wave, isWatched)) {
      miss(wave);
    }
  }

  /** The code of each version, in the order in which it is tried. */
  List<Generated> code() {
    return Stream.of(versions).map(version -> version.code).toList();
  }

  private boolean tryVersions(Wave wave, boolean isWatched) {
    for (Version version : versions) {
      // Near its limit a wave is evaluated, so that it stops at the very block.
      if (wave.steps + version.instructions >= wave.limit) {
        routine.code.evaluate(wave);
        return true;
      }
      int next = version.code.run(wave);
      if (isWatched) {
        watch(version, next, wave.workspace.convoy.followers());
      }
      if (next >= 0) {
        wave.position = next;
        return true;
      }
    }
    return false;
  }

  private void miss(Wave wave) {
    if (++misses > missesAllowed && tryNewVersions(wave)) {
      return;
    }
    if (startsUntraceable) {
      routine.code.step(wave);
    } else {
      routine.code.evaluate(wave);
    }
  }

  /**
   * A thread that needs a version waits for one that is making it, and so leaves a core to HotSpot.
   */
  private boolean tryNewVersions(Wave wave) {
    changing.lock();
    try {
      if (tryVersions(wave, false)) {
        return true;
      }
      if (!admit(wave)) {
        missesAllowed = 2 * misses;
        return false;
      }
      missesAllowed = misses + (routine.tier.isForced() ? 0 : MISSES_PER_VERSION * generated);
    } finally {
      changing.unlock();
    }
    return tryVersions(wave, false);
  }

  /** Makes a change to the versions, unless another thread is making one. */
  private void alone(Runnable change) {
    if (!changing.tryLock()) {
      return;
    }
    try {
      change.run();
    } finally {
      changing.unlock();
    }
  }

  /** Sees to a version for a wave that has none. */
  private boolean admit(Wave wave) {
    Version last = versions.length < ENOUGH_VERSIONS ? null : versions[versions.length - 1];
    Optional<Trace> trace = newTrace(wave, last == null ? _ -> true : last.bets()::contains);
    trace.ifPresent(found -> add(found, last));
    return trace.isPresent();
  }

  /** Gives a watched wave a better version, if the last one that was watched wanted the same. */
  private void review(Wave wave) {
    Trace trace = versions.length < MAX_VERSIONS ? newTrace(wave, _ -> true).orElse(null) : null;
    List<Bet> earlier = proposal;
    proposal = trace == null || earlier != null ? null : trace.bets();
    nextReview = proposal == null ? 3 * samples : samples + 1;
    if (trace != null && trace.bets().equals(earlier)) {
      add(trace, null);
    }
  }

  private Optional<Trace> newTrace(Wave wave, Predicate<Bet> isWanted) {
    if (generated >= MAX_GENERATED) {
      return Optional.empty();
    }
    Optional<Trace> found = Tracer.trace(routine.code, wave, history, isWanted, routine::shared);
    startsUntraceable |= found.isEmpty();
    return found.filter(trace -> Stream.of(versions).noneMatch(version -> version.equates(trace)));
  }

  private void add(Trace trace, @Nullable Version replaced) {
    generated++;
    history.add(trace.bets());
    versions =
        Stream.concat(without(replaced), Stream.of(new Version(trace, routine.tier, routine.pace)))
            .sorted(Comparator.comparingInt(version -> -version.bets().size()))
            .toArray(Version[]::new);
  }

  private Stream<Version> without(@Nullable Version dropped) {
    return Stream.of(versions).filter(version -> !version.equals(dropped));
  }

  private void watch(Version version, int outcome, int followers) {
    version.count(outcome, followers);
    if (version.mostlyFails()) {
      alone(() -> drop(version));
    } else if (version.wantsVectors()) {
      alone(version::tryVectors);
    }
  }

  private void drop(Version version) {
    version.lastLostBet().ifPresent(history::lose);
    versions = without(version).toArray(Version[]::new);
    nextReview = samples + 4;
  }
}
