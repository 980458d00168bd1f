package dev.lowtide.backend.r600.emit;

import dev.lowtide.base.ConstantTables;
import java.util.List;

/**
 * A kernel as words: the CF program, then the fetch clauses, then the ALU clauses.
 *
 * @param configuration registers and their values, in turn, for {@code .AMDGPU.config}
 */
public record KernelWords(
    String name, List<Word> words, List<Integer> configuration, ConstantTables constants) {}
