package dev.lowtide.emulator.r600.decode;

import java.util.List;

/**
 * The instructions that execute together, and the literals that follow them.
 *
 * @param address where the group starts, in words
 * @param literals none, two or four; fewer than the sources need if the clause ends first
 */
public record AluGroup(int address, List<AluInstruction> instructions, List<Integer> literals) {
  /** How many literals the encoding calls for. */
  public int literalsNeeded() {
    int needed = 0;
    for (AluInstruction instruction : instructions) {
      for (AluSource source : instruction.usedSources()) {
        if (source.selector() == AluSource.LITERAL) {
          needed = Math.max(needed, source.channel() < 2 ? 2 : 4);
        }
      }
    }
    return needed;
  }
}
