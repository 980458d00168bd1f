/** Turns SI's bytes into instructions, and reads the kernel header. Depends on {@code si.isa}. */
package dev.lowtide.emulator.si.decode;
