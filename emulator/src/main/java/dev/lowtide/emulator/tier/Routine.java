package dev.lowtide.emulator.tier;

import com.oracle.truffle.api.nodes.Node;
import dev.lowtide.emulator.engine.MicroOp;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Pattern;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Microcode that is ready to run, with a node for each position that a wave has started from.
 * Threads and launches share it.
 */
public final class Routine extends Node {
  /**
   * The first generated class costs as much as evaluating some thousands of instructions, which a
   * short job never earns back.
   */
  private static final long INSTRUCTIONS_BEFORE_GENERATING = 10_000;

  /** A launch of so many waves is sure to. */
  private static final long MANY_WAVES = 512;

  final Microcode code;
  final Tier tier;
  final Pace pace = new Pace();

  @Children private final @Nullable BlockNode[] nodes;
  private @Nullable List<Expression> spentRegisters;
  private final Map<Pattern, Pattern> patterns = new ConcurrentHashMap<>();
  private long evaluated;
  private boolean expectsMany;

  public Routine(Microcode code, Tier tier) {
    this.code = code;
    this.tier = tier;
    nodes = new BlockNode[code.size()];
    patterns.put(Pattern.UNIFORM, Pattern.UNIFORM);
  }

  public Microcode code() {
    return code;
  }

  /** See {@link Microcode#spentRegisters}. */
  public synchronized List<Expression> spentRegisters() {
    if (spentRegisters == null) {
      spentRegisters = code.spentRegisters();
    }
    return spentRegisters;
  }

  /** The one object by which this routine's code knows a pattern. */
  public Pattern shared(Pattern pattern) {
    return patterns.computeIfAbsent(pattern, _ -> pattern);
  }

  /** Hears of a launch. */
  public void expect(long waves) {
    expectsMany |= waves >= MANY_WAVES;
  }

  /** How many waves a node evaluates before it specializes. */
  int patience() {
    return tier.isForced() ? 1 : expectsMany ? 3 : 32;
  }

  public void enter(Wave wave) {
    wave.position = code.entry();
    wave.state = Wave.State.RUNNING;
  }

  /**
   * Runs a wave until it stops running, or starts a block at its limit, or starts a round of a loop
   * with at least {@code pause} instructions executed in all.
   */
  public void run(Wave wave, long pause) {
    while (wave.state == Wave.State.RUNNING && (wave.steps < pause || !mayPause(wave))) {
      BlockNode node = nodes[wave.position];
      if (node != null) {
        node.execute(wave);
      } else if (isWorthGenerating()) {
        adopt(wave.position);
      } else {
        evaluated += evaluate(wave);
      }
    }
  }

  private boolean mayPause(Wave wave) {
    return code.at(wave.position) instanceof MicroOp.Enter enter
        && (enter.isLoopHead() || wave.steps >= wave.limit);
  }

  private boolean isWorthGenerating() {
    return tier.isForced()
        || (tier == Tier.ADAPTIVE && (expectsMany || evaluated > INSTRUCTIONS_BEFORE_GENERATING));
  }

  private synchronized void adopt(int position) {
    if (nodes[position] == null) {
      nodes[position] = insert(new EvaluatedNode(this));
    }
  }

  /** Returns roughly how many instructions that was. */
  private long evaluate(Wave wave) {
    long before = wave.steps;
    code.evaluate(wave);
    return wave.steps - before + 1;
  }

  /** The instruction that a paused wave will execute next. */
  public Site next(Wave wave) {
    return ((MicroOp.Enter) code.at(wave.position)).site();
  }
}
