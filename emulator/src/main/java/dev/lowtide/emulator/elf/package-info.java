/** Reads and links AMDGPU ELF objects. Depends on the facade's types alone. */
package dev.lowtide.emulator.elf;
