package dev.lowtide.emulator.tier;

import dev.lowtide.emulator.generate.Generated;
import dev.lowtide.emulator.generate.Generator;
import dev.lowtide.emulator.generate.VectorApi;
import dev.lowtide.emulator.trace.Bet;
import dev.lowtide.emulator.trace.Trace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A trace, its code, and what the watched waves have shown of it. */
final class Version {
  /**
   * Loading the Vector API takes some tenths of a second, so it waits until scalar code has run
   * about as long in this JVM. The unit is {@link Trace#laneWork} of watched waves.
   */
  private static final long WORK_BEFORE_LOADING = 80_000;

  private static final AtomicLong SCALAR_WORK = new AtomicLong();

  /** From so much work of its own, vectors earn a version's compilation back. */
  private static final long WORK_BEFORE_VECTORS = 500;

  private static final int TRIES_BEFORE_JUDGING = 24;

  final int instructions;
  Generated code;

  private final Trace trace;
  private final Pace pace;
  private boolean mayGetVectors;
  private long tries;
  private long hits;
  private long lateLosses;
  private @Nullable Bet lastLost;

  Version(Trace trace, Tier tier, Pace pace) {
    this.trace = trace;
    this.pace = pace;
    instructions = trace.instructions();
    Generated scalar = Generator.scalar(trace, pace.admitsOptimizing());
    code = tier == Tier.VECTOR ? Generator.vector(trace, scalar) : scalar;
    mayGetVectors = tier == Tier.ADAPTIVE && trace.laneWork() > 0;
  }

  /** Whether another trace goes the same way, on the same bets. */
  boolean equates(Trace other) {
    return trace.bets().equals(other.bets())
        && trace.steps().size() == other.steps().size()
        && trace.exit().ifTrue() == other.exit().ifTrue();
  }

  List<Bet> bets() {
    return trace.bets();
  }

  /** Takes note of what {@link Generated#run} returned. */
  void count(int outcome, int followers) {
    tries += 1 + followers;
    if (outcome >= 0) {
      hits += 1 + followers;
      if (mayGetVectors) {
        SCALAR_WORK.addAndGet((1L + followers) * trace.laneWork());
      }
    } else if (~outcome < bets().size()) {
      lastLost = trace.bets().get(~outcome);
      lateLosses += trace.isLate(lastLost) ? 1 : 0;
    }
  }

  /** A bet that is lost only after the lanes have worked must be won far more often. */
  boolean mostlyFails() {
    return lastLost != null
        && tries >= TRIES_BEFORE_JUDGING
        && (8 * hits < tries || 2 * lateLosses > hits);
  }

  Optional<Bet> lastLostBet() {
    return Optional.ofNullable(lastLost);
  }

  boolean wantsVectors() {
    return mayGetVectors
        && hits * trace.laneWork() >= WORK_BEFORE_VECTORS
        && SCALAR_WORK.get() >= WORK_BEFORE_LOADING;
  }

  void tryVectors() {
    if (mayGetVectors && pace.admitsRace()) {
      mayGetVectors = false;
      if (VectorApi.isUsable()) {
        code = new Race(code, Generator.vector(trace, code), winner -> code = winner);
      }
    }
  }
}
