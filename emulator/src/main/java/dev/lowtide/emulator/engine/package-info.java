/**
 * Runs waves, for either GPU. An ISA translates its instructions into steps through {@link
 * dev.lowtide.emulator.engine.RoutineBuilder}. Steps form runs, runs form blocks, and blocks form
 * the segments that Truffle compiles. The interpreter takes a step at a time through all lanes;
 * compiled code takes a lane at a time through a whole run. Depends on {@code arithmetic} and
 * {@code memory}.
 */
package dev.lowtide.emulator.engine;
