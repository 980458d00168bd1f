package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.Resources;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import dev.lowtide.emulator.si.isa.ScalarMemoryOpcode;
import dev.lowtide.emulator.si.isa.ScalarOpcode;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What code does that runs right here, but may not on a card. Mostly it lacks <em>wait states</em>:
 * other instructions, or cycles of {@code s_nop}, between a writer and a reader.
 */
final class Hazards {
  private static final int MOST_STATES = 4;

  private final FlowGraph graph;
  private final Set<String> found = new LinkedHashSet<>();

  private Hazards(FlowGraph graph) {
    this.graph = graph;
  }

  static List<String> of(FlowGraph graph) {
    Hazards hazards = new Hazards(graph);
    for (FlowGraph.BasicBlock block : graph.blocks()) {
      for (Instruction writer : block.instructions()) {
        if (setsField(writer) || writer.results().stream().anyMatch(Location::isScalarRegister)) {
          hazards.follow(writer, writer, 0);
        }
      }
    }
    return List.copyOf(hazards.found);
  }

  /** A compute unit takes a work-group only as a whole. */
  static Optional<String> of(KernelHeader header, LaunchGrid grid) {
    long waves = Math.ceilDiv(grid.local().product(), Resources.SI_SIMDS * Wave.LANES);
    return waves * header.vgprs() <= Resources.SI_VGPRS
        ? Optional.empty()
        : Optional.of(
            "a work-group puts %d waves of %d VGPRs on a SIMD, which has only %d"
                .formatted(waves, header.vgprs(), Resources.SI_VGPRS));
  }

  private void follow(Instruction writer, Instruction last, int states) {
    for (Instruction reader : graph.after(last)) {
      int needed = statesBetween(writer, reader);
      if (needed > states) {
        found.add(
            "%s needs %d wait states after %s, and has %d"
                .formatted(
                    new SiSite(reader).describe(), needed, new SiSite(writer).describe(), states));
      }
      boolean isNop = reader.opcode() == ControlOpcode.S_NOP;
      int passed = states + 1 + (isNop ? reader.get(Instruction.Field.CONSTANT) & 7 : 0);
      if (passed < MOST_STATES) {
        follow(writer, reader, passed);
      }
    }
  }

  private static int statesBetween(Instruction writer, Instruction reader) {
    if (setsField(writer)) {
      Instruction.Field register = Instruction.Field.HARDWARE_REGISTER;
      return writer.get(register) != reader.get(register)
          ? 0
          : reader.opcode() == ControlOpcode.S_GETREG_B32 ? 2 : setsField(reader) ? 1 : 0;
    }
    boolean isVector = writer.opcode() instanceof VectorOpcode;
    List<Location> early =
        switch (reader.opcode()) {
          case ScalarMemoryOpcode load
              when isVector || (writer.opcode() instanceof ScalarOpcode && load.baseDwords == 4) ->
              reader.sources();
          case VectorOpcode opcode when isVector && isReadEarly(opcode.operation().form()) ->
              List.of(reader.sources().getLast());
          default -> List.of();
        };
    return early.stream().anyMatch(source -> writes(writer, source)) ? MOST_STATES : 0;
  }

  /** Whether the last source is a lane's number, or the VCC of {@code v_div_fmas}. */
  private static boolean isReadEarly(Form form) {
    return form == Form.READS_LANE || form == Form.WRITES_LANE || form == Form.READS_VCC;
  }

  private static boolean setsField(Instruction instruction) {
    return instruction.opcode() == ControlOpcode.S_SETREG_B32
        || instruction.opcode() == ControlOpcode.S_SETREG_IMM32_B32;
  }

  private static boolean writes(Instruction writer, Location source) {
    return source.isScalarRegister()
        && writer.results().stream()
            .anyMatch(
                result ->
                    result.code() < source.code() + source.dwords()
                        && source.code() < result.code() + result.dwords());
  }
}
