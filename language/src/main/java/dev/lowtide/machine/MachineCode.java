package dev.lowtide.machine;

import java.util.function.Supplier;

/**
 * What a back end makes of a module.
 *
 * @param assembly writes the text, in LLVM's syntax
 * @param object the bytes of an ELF file
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MachineCode(Supplier<String> assembly, byte[] object) {}
