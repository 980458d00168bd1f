package dev.lowtide.backend.common;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a back end makes of a module.
 *
 * @param assembly writes the text, in LLVM's syntax
 * @param object the bytes of an ELF file
 * @param origins lists the instructions with their nodes
 * @param spills for each kernel, how many instructions save a register for lack of room
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MachineCode(
    Supplier<String> assembly,
    byte[] object,
    Supplier<List<Placed>> origins,
    Map<String, Integer> spills) {
  /**
   * An instruction.
   *
   * @param textOffset where its line starts in the assembly
   * @param address in bytes from its kernel's symbol
   * @param node the id of the DAG node that it was selected for
   */
  public record Placed(int textOffset, int address, int node) {}

  /** The origin of what no node asked for, such as a wait or a spill. */
  public static final int NO_NODE = -1;
}
