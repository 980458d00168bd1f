package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.Wave;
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
  static final Pair NEXT_EXEC = Pair.scalars(Wave.FIRST_FREE_SCALAR);

  /** What a branch tests. */
  static final Pair CONDITION = Pair.scalars(Wave.FIRST_FREE_SCALAR + 2);

  /** Which kinds of write have yet to be waited for. */
  static final Operand UNFINISHED_WRITES = Operand.scalar(Wave.FIRST_FREE_SCALAR + 4);

  static final Operand WAVE_ID = Operand.scalar(Wave.FIRST_FREE_SCALAR + 5);

  /** The shader engine that every wave says it is on. */
  static final int ENGINE_ID = 1;

  /** The first of the addresses of the sixteen constant buffers. */
  static final Operand CONSTANT_BUFFERS = Operand.scalar(Wave.FIRST_FREE_SCALAR + 6);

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

  Operand constant(int buffer, int index, int channel) {
    return Operand.scalar(
        FIRST_CONSTANT
            + Line.DWORDS * lines.indexOf(new Line(buffer, index / 16))
            + 4 * (index % 16)
            + channel);
  }

  Operand gpr(int number, int channel) {
    if (number >= gprs) {
      throw Refusal.illegal(
          "T" + number + " lies past the " + gprs + " GPRs that the kernel declares");
    }
    return Operand.row(4 * number + channel);
  }

  /** T0 and T1 receive the ids, declared or not. */
  int gprRows() {
    return 4 * Math.max(gprs, 2);
  }

  Operand predicate() {
    return Operand.row(gprRows());
  }

  /** AR.x. */
  Operand index() {
    return Operand.row(gprRows() + 1);
  }

  /**
   * A slot's PV or PS. Groups take turns with two sets, since each reads the set of the one before.
   */
  Operand forwarded(int set, int slot) {
    return Operand.row(gprRows() + 2 + SLOTS * set + slot);
  }

  Operand queue(int place) {
    return forwarded(2, place);
  }

  int rows() {
    return queue(queueRows).value();
  }

  /** The first scalar of the CF stack, which comes last. */
  int stackBase() {
    return FIRST_CONSTANT + Line.DWORDS * lines.size();
  }
}
