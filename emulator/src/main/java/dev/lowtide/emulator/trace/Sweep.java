package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.engine.Convoy;
import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What lets a trace from a kernel's start to its end take a whole {@link Convoy} at once, with its
 * loads and stores in one loop. That loop may store for one lane before it loads for the next, so
 * the trace bets that no overlap matters.
 */
public final class Sweep {
  public final Bet bet;
  public final List<Overlap> overlaps;

  /** For each value that the trace uses, whether it may differ between the waves of a convoy. */
  private final Map<Expression, Boolean> varying = new HashMap<>();

  Sweep(Bet bet, List<Overlap> overlaps, List<Trace.Step> steps, RegisterFile file, Convoy convoy) {
    this.bet = bet;
    this.overlaps = overlaps;
    for (Trace.Step step : steps) {
      step.inputs().forEach(input -> classify(input, file, convoy));
      if (step instanceof Move move) {
        move.data.forEach(value -> classify(value, file, convoy));
      }
    }
  }

  /** Whether a step can be part of a sweep. No step may wait for the lanes' results. */
  static boolean admits(Trace.Step step) {
    return step.inputs().stream().noneMatch(Expression::hasBallot)
        && (!(step instanceof Move move) || suits(move));
  }

  /**
   * Followers use the leader's mappings, which rules out R600's return buffer: each wave has its
   * own part. A move of the lanes must take all 64 at a pattern, and no two may store to one byte.
   */
  private static boolean suits(Move move) {
    if (move.access.space() == Space.RETURNS) {
      return false;
    }
    if (move.isUniformLoad()) {
      return true;
    }
    return move.lanes.isConstant(-1)
        && move.target.offset().isEmpty()
        && move.update == null
        && move.data.stream().noneMatch(Expression::hasBallot)
        && (move.loads() || move.target.pattern().pitch() >= move.access.size());
  }

  /** Each store with each load, and with each later store. */
  static List<Overlap> overlaps(List<Move> moves) {
    List<Overlap> overlaps = new ArrayList<>();
    for (int i = 0; i < moves.size(); i++) {
      for (int k = 0; k < moves.size() && !moves.get(i).loads(); k++) {
        if (k > i || moves.get(k).loads()) {
          overlaps.add(Overlap.of(moves.get(i), moves.get(k)));
        }
      }
    }
    return overlaps;
  }

  /**
   * Notes whether a value varies, and returns that. A row's base always counts as varying, since it
   * is an id, which a launch of another shape may vary even if this one does not.
   */
  private boolean classify(Expression e, RegisterFile file, Convoy convoy) {
    Boolean known = varying.get(e);
    if (known != null) {
      return known;
    }
    boolean varies =
        e.is(Operator.SCALAR)
            ? e.number() >= file.base(0) || convoy.differsIn(e.number())
            : e.is(Operator.GIVEN)
                && classify(e.detail(Move.Part.class).load().target.base(), file, convoy);
    for (Expression operand : e.operands()) {
      varies |= classify(operand, file, convoy);
    }
    varying.put(e, varies);
    return varies;
  }

  /** Whether a uniform value may differ between the waves of a convoy. */
  public boolean varies(Expression e) {
    return varying.getOrDefault(e, true);
  }

  /**
   * Whether it reads a row lane by lane. Of a follower's rows only bases and patterns are known.
   */
  boolean readsRows() {
    return varying.keySet().stream().anyMatch(e -> e.is(Operator.ROW));
  }

  /** The scalars that the trace reads. */
  public List<Expression> scalars() {
    return varying.keySet().stream().filter(e -> e.is(Operator.SCALAR)).toList();
  }
}
