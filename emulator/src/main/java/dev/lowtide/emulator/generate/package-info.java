/**
 * Turns a trace into a hidden class, with loops over single lanes or over vectors of them. Only the
 * classes whose names start with {@code Vector} touch the Vector API, which may be absent. Depends
 * on {@code trace} and what that depends on.
 */
package dev.lowtide.emulator.generate;
