/**
 * Writes SI code as text that LLVM's assembler takes. Depends on {@code si.decode}, {@code si.isa}
 * and {@code elf}.
 */
package dev.lowtide.emulator.si.disasm;
