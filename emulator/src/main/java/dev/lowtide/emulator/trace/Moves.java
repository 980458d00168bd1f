package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.engine.Convoy;
import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A trace's moves, and the bets that let generated code change their order. */
final class Moves {
  private static final int MOVE_WORK = 8;
  private static final int MAX_OVERLAPS = 64;

  private static final Expression THE_ORDER = Expression.given("order", true);
  private static final Expression THE_BUFFERS = Expression.given("buffers", true);

  private final Specializer specializer;
  private final List<Move> all = new ArrayList<>();
  private final List<Move> stores = new ArrayList<>();

  Moves(Specializer specializer) {
    this.specializer = specializer;
  }

  /** Whether a load from a space would surely share its mapping with an earlier store. */
  boolean blocksLoads(Space space) {
    return !space.isGlobal() && !storesTo(space).isEmpty();
  }

  private List<Move> storesTo(Space space) {
    return stores.stream().filter(store -> store.access.space() == space).toList();
  }

  /** Adds a move, unless the wave would fault at it, or it may need an earlier store. */
  boolean add(Move move, int position) {
    if (!specializer.sample.admits(move)) {
      return false;
    }
    List<Trace.Apart> apart =
        move.loads() ? apart(storesTo(move.access.space()), List.of(move), position) : List.of();
    if (apart == null) {
      return false;
    }
    specializer.steps.add(move);
    betOn(apart);
    specializer.uniformWork += MOVE_WORK;
    specializer.laneWork += move.data.size();
    all.add(move);
    if (!move.loads()) {
      stores.add(move);
    }
    return true;
  }

  /** The guards that let loads go before stores, if that can be bet on. */
  private @Nullable List<Trace.Apart> apart(List<Move> passed, List<Move> loads, int position) {
    List<Trace.Apart> guards = new ArrayList<>();
    specializer.consider(position, THE_BUFFERS);
    Bet bet = specializer.offer(true);
    for (Move store : passed) {
      for (Move load : loads) {
        if (bet == null || specializer.sample.shares(store, load)) {
          return null;
        }
        guards.add(new Trace.Apart(store, load, bet));
      }
    }
    return guards;
  }

  private void betOn(List<Trace.Apart> guards) {
    specializer.steps.addAll(guards);
    specializer.uniformWork += 2 * guards.size();
    guards.stream().findFirst().ifPresent(guard -> specializer.bets.add(guard.bet()));
  }

  /**
   * Bets on a sweep, if the moves suit one. The trace must go from the kernel's start to its end.
   */
  @Nullable Sweep sweep(int position, RegisterFile file, Convoy convoy) {
    if (!convoy.isFormed()
        || stores.isEmpty()
        || !specializer.steps.stream().allMatch(Sweep::admits)) {
      return null;
    }
    // All waves make their uniform loads before the first one stores.
    List<Trace.Apart> apart =
        apart(stores, all.stream().filter(Move::isUniformLoad).toList(), position);
    List<Overlap> overlaps =
        Sweep.overlaps(all.stream().filter(move -> !move.isUniformLoad()).toList());
    specializer.consider(position, THE_ORDER);
    Bet bet = specializer.offer(true);
    if (bet == null
        || apart == null
        || overlaps.size() > MAX_OVERLAPS
        || overlaps.stream().anyMatch(specializer.sample::suffers)) {
      return null;
    }
    Sweep sweep = new Sweep(bet, overlaps, specializer.steps, file, convoy);
    if (sweep.readsRows()) {
      return null;
    }
    betOn(apart);
    specializer.bets.add(bet);
    return sweep;
  }
}
