package dev.lowtide.machine;

import java.util.Map;
import java.util.function.Supplier;

/**
 * What a back end makes of a module.
 *
 * @param assembly writes the text, in LLVM's syntax
 * @param object the bytes of an ELF file
 * @param origins for the offset in the text of each instruction, the id of the DAG node that it was
 *     selected for
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MachineCode(
    Supplier<String> assembly, byte[] object, Supplier<Map<Integer, Integer>> origins) {
  /** The origin of what no node asked for, such as a wait or a spill. */
  public static final int NO_NODE = -1;
}
