package dev.lowtide.check.fuzz;

import dev.lowtide.ir.IrType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The values that the next instruction of a generated kernel may use. All are exactly defined. */
final class Pool {
  private final Dice dice;
  private final Code code;
  private final Ports io;
  private List<Datum> values = new ArrayList<>();
  private boolean onlyUniform;

  Pool(Dice dice, Code code, Ports io) {
    this.dice = dice;
    this.code = code;
    this.io = io;
  }

  void add(Datum value) {
    values.add(value);
  }

  List<Datum> values() {
    return List.copyOf(values);
  }

  void reset(List<Datum> visible) {
    values = new ArrayList<>(visible);
  }

  /** Runs a job, in which only uniform values are picked if {@code uniform}. */
  void restricted(boolean uniform, Runnable job) {
    boolean outer = onlyUniform;
    onlyUniform |= uniform;
    job.run();
    onlyUniform = outer;
  }

  boolean isUniform() {
    return onlyUniform;
  }

  /** An earlier value, one made from an earlier one, or a new input. */
  Datum pick(IrType type) {
    Datum same = recent(type::equals);
    if (same != null && dice.percent(55)) {
      return same;
    }
    boolean isInteger = type.scalar() instanceof IrType.IntType;
    Datum other =
        recent(
            candidate ->
                candidate.lanes() == type.lanes() && candidate.scalar() instanceof IrType.IntType);
    if (other != null && isInteger && dice.percent(25)) {
      return code.resize(dice.pick("zext|sext"), other, type);
    }
    Datum fresh;
    if (Datum.bits(type) == 1 && dice.percent(85)) {
      IrType compared = type.withScalar(new IrType.IntType(dice.integerBits()));
      fresh =
          code.compare(
              "icmp " + dice.pick("slt|ult|sge|ugt"),
              pick(compared),
              io.input(compared, onlyUniform));
    } else {
      fresh = io.input(type, onlyUniform || dice.percent(12));
    }
    values.add(fresh);
    return fresh;
  }

  /** An i32 from 0 to {@code limit - 1}. */
  Datum index(int limit) {
    if (dice.percent(30)) {
      return Code.constant(IrType.I32, dice.below(limit));
    }
    Datum any = pick(IrType.I32);
    return Integer.bitCount(limit) == 1
        ? code.binary("and", any, limit - 1)
        : code.binary("urem", any, limit);
  }

  private @Nullable Datum recent(Predicate<IrType> wanted) {
    Datum found = null;
    for (Datum value : values.reversed()) {
      if (wanted.test(value.type()) && (value.uniform() || !onlyUniform)) {
        found = value;
        if (dice.percent(50)) {
          break;
        }
      }
    }
    return found;
  }
}
