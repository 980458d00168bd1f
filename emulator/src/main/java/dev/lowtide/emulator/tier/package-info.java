/**
 * The Truffle nodes that run microcode. They evaluate it at first, and replace themselves with
 * generated code as it gets hot. Depends on {@code generate} and what that depends on.
 */
package dev.lowtide.emulator.tier;
