package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.expression.Expression;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The bets that traces from one place have made, which decide what later ones may assume. */
public final class History {
  /** A value that has had more answers than this is taken to vary. */
  private static final int MAX_ANSWERS = 2;

  private final Map<Bet.Question, Set<Object>> answers = new HashMap<>();
  private final Set<Bet> lost = new HashSet<>();
  private final Set<Expression> irregularRows = new HashSet<>();

  boolean allows(Bet bet) {
    Set<Object> given = answers.getOrDefault(bet.question(), Set.of());
    return !lost.contains(bet) && (given.size() < MAX_ANSWERS || given.contains(bet.answer()));
  }

  /** Whether a row has been regular in all samples so far, with this one. */
  boolean staysRegular(Expression row, boolean isRegular) {
    if (!isRegular) {
      irregularRows.add(row);
    }
    return !irregularRows.contains(row);
  }

  public void add(List<Bet> bets) {
    for (Bet bet : bets) {
      answers.computeIfAbsent(bet.question(), _ -> new HashSet<>()).add(bet.answer());
    }
  }

  /** Rules out a bet that most waves lose. */
  public void lose(Bet bet) {
    lost.add(bet);
  }
}
