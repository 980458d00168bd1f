/**
 * Writes Evergreen code as llc prints it. Depends on {@code r600.decode}, {@code r600.isa} and
 * {@code elf}.
 */
package dev.lowtide.emulator.r600.disasm;
