package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.AluSource;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * The two queues through which the LDS returns values. A clause is straight code, so their contents
 * are known as it is translated.
 */
final class LdsQueues {
  private final Registers registers;
  private final Deque<Integer> first = new ArrayDeque<>();
  private final Deque<Integer> second = new ArrayDeque<>();
  private final BitSet busy = new BitSet();

  /** The entries that the current group adds, which it cannot read yet. */
  private final BitSet arriving = new BitSet();

  LdsQueues(Registers registers) {
    this.registers = registers;
  }

  /** The most values that a clause keeps waiting. */
  static int depth(ControlFlow.Alu clause) {
    int depth = 0;
    int deepest = 0;
    for (AluGroup group : clause.groups()) {
      for (AluInstruction instruction : group.instructions()) {
        depth +=
            instruction instanceof AluInstruction.Lds lds && lds.opcode().returns()
                ? lds.opcode().accesses()
                : 0;
      }
      deepest = Math.max(deepest, depth);
      depth -= (reads(group, AluSource.POP_A) ? 1 : 0) + (reads(group, AluSource.POP_B) ? 1 : 0);
    }
    return deepest;
  }

  /** The row for a value that joins queue A, or B. */
  Expression push(boolean isSecond) {
    int place = busy.nextClearBit(0);
    busy.set(place);
    arriving.set(place);
    (isSecond ? second : first).add(place);
    return registers.queue(place);
  }

  Expression head(boolean isSecond) {
    Integer place = (isSecond ? second : first).peek();
    if (place == null || arriving.get(place)) {
      throw Refusal.illegal(
          "LDS queue "
              + (isSecond ? "B" : "A")
              + " is read while it is empty; a value must be read in the clause that asked for it");
    }
    return registers.queue(place);
  }

  /** A group pops a queue once, however many of its operands ask for that. */
  void finish(AluGroup group) {
    arriving.clear();
    if (reads(group, AluSource.POP_A)) {
      busy.clear(first.remove());
    }
    if (reads(group, AluSource.POP_B)) {
      busy.clear(second.remove());
    }
  }

  void requireEmpty() {
    if (!busy.isEmpty()) {
      throw Refusal.illegal("the clause ends with a value left in the LDS queue");
    }
  }

  static boolean reads(AluGroup group, int selector) {
    for (AluInstruction instruction : group.instructions()) {
      for (AluSource source : instruction.usedSources()) {
        if (source.selector() == selector) {
          return true;
        }
      }
    }
    return false;
  }
}
