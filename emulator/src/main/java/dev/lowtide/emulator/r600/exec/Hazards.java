package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.Resources;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.AluSource;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.isa.AluOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** What a kernel does that runs right here, but may not on a card. */
final class Hazards {
  /** The global writes that may be under way, as bits. */
  private static final int REACHED = 1;

  private static final int MARKED = 2;
  private static final int UNMARKED = 4;

  private final List<String> found = new ArrayList<>();
  private final int gprs;
  private boolean hasBarrier;

  Hazards(List<ControlFlow> program, int gprs) {
    this.gprs = gprs;
    int[] writes = writesUnderWay(program);
    for (int at = 0; at < program.size(); at++) {
      if (program.get(at) instanceof ControlFlow.Alu clause) {
        for (AluGroup group : clause.groups()) {
          inspect(group, (writes[at] & (MARKED | UNMARKED)) != 0);
        }
      }
    }
  }

  List<String> of(LaunchGrid grid) {
    long waves = Math.ceilDiv(grid.local().product(), Wave.LANES);
    List<String> all = new ArrayList<>(found);
    if (hasBarrier && waves * gprs > Resources.R600_GPRS) {
      all.add(
          "a work-group's %d waves of %d GPRs must meet at a barrier, but a SIMD has only %d for them"
              .formatted(waves, gprs, Resources.R600_GPRS));
    }
    return all;
  }

  private void inspect(AluGroup group, boolean isWriting) {
    if (GroupTranslator.has(group, alu -> alu.opcode().form == AluOpcode.Form.BARRIER)) {
      hasBarrier = true;
      if (isWriting) {
        note(
            group,
            "a global write may still be under way at this barrier; it needs an _ACK type, the MARK bit and a WAIT_ACK");
      }
    }
    if (LdsQueues.reads(group, AluSource.POP_A)
        && group.instructions().stream().anyMatch(AluInstruction.Lds.class::isInstance)) {
      note(group, "the group both uses the LDS and pops its queue");
    }
  }

  private void note(AluGroup group, String rule) {
    found.add(rule + ", at " + new R600Site.OfGroup(group).describe());
  }

  /** For each CF instruction, what any path to it leaves under way. */
  private static int[] writesUnderWay(List<ControlFlow> program) {
    int[] before = new int[program.size()];
    before[0] = REACHED;
    for (var stale = new TreeSet<>(List.of(0)); !stale.isEmpty(); ) {
      int at = stale.removeFirst();
      ControlFlow instruction = program.get(at);
      int after = before[at];
      List<Integer> successors = new ArrayList<>(List.of(at + 1));
      if (instruction instanceof ControlFlow.Rat rat) {
        after |= rat.export().isAcknowledged() ? MARKED : UNMARKED;
      } else if (instruction instanceof ControlFlow.Flow flow && flow.opcode().branches()) {
        successors.add(flow.address());
      } else if (instruction instanceof ControlFlow.Flow flow && flow.opcode().waitsForWrites()) {
        after &= ~MARKED;
      }
      for (int next : successors) {
        if (!instruction.endsProgram() && next < before.length && (after & ~before[next]) != 0) {
          before[next] |= after;
          stale.add(next);
        }
      }
    }
    return before;
  }
}
