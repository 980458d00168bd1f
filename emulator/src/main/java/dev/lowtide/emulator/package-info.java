/**
 * The emulator's facade: load an ELF object, list or disassemble it, and launch its kernels.
 * Depends on Truffle and on the packages below it.
 */
package dev.lowtide.emulator;
