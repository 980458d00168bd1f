/** Evergreen's instructions, a table for each family. Depends on {@code arithmetic}. */
package dev.lowtide.emulator.r600.isa;
