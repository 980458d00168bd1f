package dev.lowtide.dag.rewrite;

import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import java.util.List;

/** Numbers the rewrites of one compilation, and stops them when its fuel runs out. */
public final class RewriteLog {
  /** Hears of each rewrite just before it is made. */
  public interface Observer {
    /** Step {@code number}, from 1, replaces the results of {@code node}. */
    void rewriting(int number, Rewrite rule, DagNode node, List<Value> replacements);

    /** That step is made, and what its rule built in vain is gone. */
    default void rewritten() {}
  }

  private final int fuel;
  private final Observer observer;
  private int steps;
  private String phase = "";
  private String culprit = "";

  /**
   * Allows the first {@code fuel} rewrites. Compiling is deterministic, so they are always the
   * same.
   */
  public RewriteLog(int fuel, Observer observer) {
    this.fuel = fuel;
    this.observer = observer;
  }

  public static RewriteLog unlimited() {
    return new RewriteLog(Integer.MAX_VALUE, (_, _, _, _) -> {});
  }

  public int steps() {
    return steps;
  }

  /** The name of the phase that is running, or that ran last. */
  public String phase() {
    return phase;
  }

  public void enter(String name) {
    phase = name;
  }

  /** The user's rule that stopped the compilation, or empty. */
  public String culprit() {
    return culprit;
  }

  void blame(Rewrite rule) {
    culprit = rule.name();
  }

  public boolean isExhausted() {
    return steps >= fuel;
  }

  void settled() {
    observer.rewritten();
  }

  void record(Rewrite rule, DagNode node, List<Value> replacements) {
    observer.rewriting(++steps, rule, node, replacements);
  }
}
