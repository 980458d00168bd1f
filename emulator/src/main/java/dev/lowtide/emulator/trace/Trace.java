package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.engine.MicroOp;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One path through microcode, as a transaction. Its expressions speak of the registers as the path
 * finds them. The steps come first, and any of them may turn a wave away with nothing changed. Only
 * then are registers and memory written.
 *
 * @param lanes the exec mask under which all of its lane work is done
 * @param scalars new values, by number
 * @param instructions how many it counts
 * @param laneWork roughly how many operations each lane does
 * @param bets what it assumes, in the order of the guards
 * @param sweep what lets it take many waves at once, if it can
 */
public record Trace(
    List<Step> steps,
    Expression lanes,
    Map<Integer, Expression> scalars,
    List<RowWrite> rows,
    MicroOp.Branch exit,
    int instructions,
    int laneWork,
    List<Bet> bets,
    @Nullable Sweep sweep) {

  /** Whether a bet is on a ballot. */
  public boolean isLate(Bet bet) {
    return steps.stream()
        .anyMatch(
            step ->
                step instanceof Guard guard
                    && bet.equals(guard.bet())
                    && guard.condition().hasBallot());
  }

  /** Something that must hold. */
  public sealed interface Step permits Guard, RowGuard, Apart, Move {
    /** What its check needs. */
    default List<Expression> inputs() {
      return switch (this) {
        case Guard guard -> List.of(guard.condition());
        case RowGuard _, Apart _ -> List.of();
        case Move move ->
            Stream.concat(Stream.of(move.target.base(), move.lanes), move.target.offset().stream())
                .toList();
      };
    }
  }

  /** A uniform condition. Without a bet, a wave that fails it is about to fault. */
  public record Guard(Expression condition, @Nullable Bet bet) implements Step {}

  /** That a row follows a pattern. Expressions may then read the row's base. */
  public record RowGuard(int row, Pattern pattern, Bet bet) implements Step {}

  /** That the mappings of a store and a load have no memory in common, so the load may go first. */
  public record Apart(Move store, Move load, Bet bet) implements Step {}

  /** A row's new value. Unless the inactive lanes are kept, they may get anything. */
  public record RowWrite(int row, Expression value, boolean keepsInactive) {
    /** Whether a base and a pattern can stand for the row. */
    public boolean isLazy() {
      return !keepsInactive && (value.isUniform() || value.is(Operator.PATTERNED));
    }
  }
}
