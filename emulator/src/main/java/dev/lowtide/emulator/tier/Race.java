package dev.lowtide.emulator.tier;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.generate.Generated;
import java.util.function.Consumer;

/**
 * Lets vector code challenge scalar code. Until HotSpot has compiled it, vector code is a hundred
 * times as slow, and on some processors it stays so. So it gets only a share of the time, which
 * warms it up, and takes over once it needs no more than 5/4 of the time.
 */
final class Race extends Generated {
  private static final int WINS_NEEDED = 32;
  private static final int REHEARSALS = 400;

  /** Vector code that HotSpot has not compiled takes more than so many times as long. */
  private static final int COLD = 3;

  private static final long MAX_TRIAL_NANOS = 2_000_000_000;

  /** A cold challenger gets one part in so many of the time. */
  private static final int SHARE = 4;

  private static final int WARM_DISCOUNT = 16;

  private final Generated holder;
  private final Generated challenger;
  private final Consumer<Generated> finish;
  private long holderNanos;
  private long challengerNanos;
  private long trialNanos;

  /** Roughly the median of the holder's last times for one wave. */
  private long usual;

  private int wins;

  Race(Generated holder, Generated challenger, Consumer<Generated> finish) {
    this.holder = holder;
    this.challenger = challenger;
    this.finish = finish;
  }

  @Override
  public int run(Wave wave) {
    boolean challenges = (SHARE - 1) * challengerNanos < holderNanos;
    long start = System.nanoTime();
    int next = (challenges ? challenger : holder).run(wave);
    long nanos = System.nanoTime() - start;
    if (next < 0) {
      return next;
    }
    long each = nanos / (1 + wave.workspace.convoy.followers());
    if (!challenges) {
      holderNanos += nanos;
      usual = usual == 0 ? each : usual + Long.signum(each - usual) * (usual / 16 + 1);
      return next;
    }
    boolean isCold = each > COLD * usual;
    for (int i = 0; isCold && i < REHEARSALS; i++) {
      challenger.rehearse();
    }
    // A challenger whose loops are compiled is nearly there, and gets more turns. Nor must a thread
    // that loses its core cost it any.
    challengerNanos += isCold ? Math.min(nanos, 1_000_000) : nanos / WARM_DISCOUNT;
    trialNanos += Math.min(isCold ? System.nanoTime() - start : nanos, 1_000_000);
    // Its uniform code, which is the holder's, may still be waiting for the optimizing compiler.
    wins = 4 * each < 5 * usual ? wins + 1 : Math.max(0, wins - 2);
    if (wins >= WINS_NEEDED || trialNanos > MAX_TRIAL_NANOS) {
      finish.accept(wins >= WINS_NEEDED ? challenger : holder);
    }
    return next;
  }
}
