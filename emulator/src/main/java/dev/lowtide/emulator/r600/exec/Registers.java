package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.R600Function;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Where a kernel's state lies among a wave's rows and scalars.
 *
 * @param gprs how many GPRs the kernel declares; each takes four rows
 * @param queueRows the most values that wait in the LDS queues at once
 * @param lines what the clauses lock of the constant buffers; it is kept in scalars
 */
record Registers(int gprs, int queueRows, List<Line> lines) {
  /** Sixteen constants of a buffer. */
  record Line(int buffer, int number) {
    static final int DWORDS = 64;
  }

  static final int SLOTS = 5;

  /** The exec mask that an ALU clause leaves behind. */
  static final Expression NEXT_EXEC = Expression.pair(Wave.FIRST_FREE_SCALAR);

  /** What a branch tests. */
  static final Expression CONDITION = Expression.pair(Wave.FIRST_FREE_SCALAR + 2);

  /** Which kinds of write have yet to be waited for. */
  static final Expression UNFINISHED_WRITES = Expression.scalar(Wave.FIRST_FREE_SCALAR + 4);

  static final Expression WAVE_ID = Expression.scalar(Wave.FIRST_FREE_SCALAR + 5);

  /** The shader engine that every wave says it is on. */
  static final int ENGINE_ID = 1;

  /** The first of the addresses of the sixteen constant buffers. */
  static final Expression CONSTANT_BUFFERS = Expression.scalar(Wave.FIRST_FREE_SCALAR + 6);

  static final int FIRST_CONSTANT = Wave.FIRST_FREE_SCALAR + 22;

  static Registers of(R600Function kernel, List<ControlFlow> program) {
    int queueRows = 0;
    Set<Line> lines = new LinkedHashSet<>();
    for (ControlFlow instruction : program) {
      if (instruction instanceof ControlFlow.Alu clause) {
        queueRows = Math.max(queueRows, LdsQueues.depth(clause));
        for (ControlFlow.Kcache window : List.of(clause.kcache0(), clause.kcache1())) {
          for (int i = 0; i < Math.min(window.mode(), 2); i++) {
            lines.add(new Line(window.bank(), window.line() + i));
          }
        }
      }
    }
    return new Registers(Math.min(kernel.gprs(), 128), queueRows, List.copyOf(lines));
  }

  Expression constant(int buffer, int index, int channel) {
    return Expression.scalar(
        FIRST_CONSTANT
            + Line.DWORDS * lines.indexOf(new Line(buffer, index / 16))
            + 4 * (index % 16)
            + channel);
  }

  Expression gpr(int number, int channel) {
    if (number >= gprs) {
      throw Refusal.illegal(
          "T" + number + " lies past the " + gprs + " GPRs that the kernel declares");
    }
    return Expression.row(4 * number + channel);
  }

  /** T0 and T1 receive the ids, declared or not. */
  int gprRows() {
    return 4 * Math.max(gprs, 2);
  }

  Expression predicate() {
    return Expression.row(gprRows());
  }

  /** AR.x. */
  Expression index() {
    return Expression.row(gprRows() + 1);
  }

  /** A slot's PV or PS. */
  Expression forwarded(int slot) {
    return Expression.row(gprRows() + 2 + slot);
  }

  Expression queue(int place) {
    return forwarded(SLOTS + place);
  }

  RegisterFile file(R600Function kernel) {
    return new RegisterFile(
        stackBase() + MaskStack.scalars(kernel.stackEntries()), queue(queueRows).number());
  }

  /** The first scalar of the CF stack, which comes last. */
  int stackBase() {
    return FIRST_CONSTANT + Line.DWORDS * lines.size();
  }
}
