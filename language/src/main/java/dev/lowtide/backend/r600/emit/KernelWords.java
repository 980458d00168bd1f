package dev.lowtide.backend.r600.emit;

import dev.lowtide.base.ConstantTables;
import java.util.List;

/**
 * A kernel as words: the CF program, then the fetch clauses, then the ALU clauses.
 *
 * @param configuration registers and their values, in turn, for {@code .AMDGPU.config}
 */
public record KernelWords(
    String name, List<Word> words, List<Integer> configuration, ConstantTables constants) {
  /** Each kernel and its tables start at a multiple of so many bytes in the text. */
  private static final int ALIGNMENT = 256;

  /** Where its tables start, if it starts at an offset. */
  int tablesFrom(int start) {
    return align(start + words.stream().mapToInt(word -> word instanceof Word.Read ? 16 : 8).sum());
  }

  /** Where the next kernel starts. */
  int endFrom(int start) {
    return align(tablesFrom(start) + constants.bytes().length);
  }

  private static int align(int offset) {
    return Math.ceilDiv(offset, ALIGNMENT) * ALIGNMENT;
  }
}
