package dev.lowtide.backend.r600.emit;

import java.util.List;

/**
 * A kernel as words: the CF program, then the fetch clauses, then the ALU clauses.
 *
 * @param configuration registers and their values, in turn, for {@code .AMDGPU.config}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record KernelWords(
    String name, List<Word> words, List<Integer> configuration, byte[] constants) {}
