/**
 * What a wave is and does, for either GPU. An ISA translates its instructions into micro-ops
 * through {@link dev.lowtide.emulator.engine.MicrocodeBuilder}. The micro-ops here run one at a
 * time, and raise every fault. Depends on {@code expression}, {@code arithmetic} and {@code
 * memory}.
 */
package dev.lowtide.emulator.engine;
