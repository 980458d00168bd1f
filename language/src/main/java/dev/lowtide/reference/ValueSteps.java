package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that choose and rearrange bits of any type. */
final class ValueSteps {
  private ValueSteps() {}

  /** Selects one register. */
  record Choose(int result, int condition, int ifTrue, int ifFalse) implements Step {
    @Override
    public void run(WorkItem item) {
      int chosen = item.bits(condition) != 0 ? ifTrue : ifFalse;
      Doubt doubt = item.doubt(condition) == null ? item.doubt(chosen) : either(item);
      item.set(result, item.bits(chosen), doubt);
    }

    private @Nullable Doubt either(WorkItem item) {
      Doubt cause = item.doubt(condition);
      long mask = item.bits(ifTrue) ^ item.bits(ifFalse);
      for (int arm : new int[] {ifTrue, ifFalse}) {
        Doubt doubt = item.doubt(arm);
        mask |= Doubt.maskOf(doubt);
        cause = Doubt.mix(cause, doubt instanceof Doubt.Poisoned ? null : doubt);
      }
      return Doubt.restrict(cause, mask);
    }
  }

  /** Freezes one register. */
  record Settle(int result, int operand) implements Step {
    @Override
    public void run(WorkItem item) {
      Doubt doubt = item.doubt(operand);
      if (doubt instanceof Doubt.Poisoned
          || (doubt instanceof Doubt.OpenBits open && open.reason().isUndefined())) {
        doubt =
            item.dispatch().tracksLatitude()
                ? new Doubt.OpenBits(Doubt.maskOf(doubt), Latitude.FREEZE, null)
                : null;
      }
      item.set(result, item.bits(operand), doubt);
    }
  }

  /** {@code bits} bits of a register from bit {@code from} on, on their way to bit {@code to}. */
  record Piece(int slot, int from, int to, int bits) {
    long move(long value) {
      return (value >>> from & Bits.mask(bits)) << to;
    }
  }

  /** Makes one register of pieces of others. */
  record Assemble(int result, List<Piece> pieces) implements Step {
    @Override
    public void run(WorkItem item) {
      long value = 0;
      long mask = 0;
      Doubt cause = null;
      for (Piece piece : pieces) {
        value |= piece.move(item.bits(piece.slot()));
        Doubt doubt = item.doubt(piece.slot());
        if (doubt != null) {
          mask |= piece.move(Doubt.maskOf(doubt));
          cause = Doubt.mix(cause, doubt);
        }
      }
      item.set(result, value, Doubt.restrict(cause, mask));
    }
  }

  /** Runs a step for a lane that a mask enables. */
  record Guarded(Instruction source, int condition, Step step) implements Step {
    @Override
    public void run(WorkItem item) {
      if (item.steering(condition, source, "the mask") != 0) {
        step.run(item);
      }
    }
  }
}
