package dev.lowtide.api;

/**
 * What a compiled kernel takes of the chip.
 *
 * @param kernel its name
 * @param scalarRegisters SGPRs, which SI allots in eights; R600 has none
 * @param vectorRegisters VGPRs, which SI allots in fours, or R600's GPRs
 * @param spills the instructions that save a register because there are too few
 * @param localBytes of a work-group, without its arguments
 * @param scratchBytes of a work-item
 * @param codeBytes without a header or tables
 * @param waves how many fit on a compute unit, in groups of 256 work-items
 */
public record KernelResources(
    String kernel,
    int scalarRegisters,
    int vectorRegisters,
    int spills,
    long localBytes,
    int scratchBytes,
    long codeBytes,
    int waves) {}
