/**
 * Turns Evergreen's bytes into records that keep every field, so that the bytes can be made again
 * from them. Depends on {@code r600.isa} and {@code elf}.
 */
package dev.lowtide.emulator.r600.decode;
