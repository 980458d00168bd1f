/**
 * SI's instructions, a table for each family. An entry holds an instruction's number, operands and
 * meaning. Depends on {@code arithmetic}.
 */
package dev.lowtide.emulator.si.isa;
