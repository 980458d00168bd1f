package dev.lowtide.base;

/**
 * A family of GPUs: the chips that share an instruction set and an ABI. It has the facts that
 * decide what IR means. Users know it as a target.
 */
public enum Gpu {
  SI("si", "amdgcn-mesa-mesa3d", Chip.TAHITI),
  R600("r600", "r600", Chip.CYPRESS);

  private final String id;
  private final String triple;
  private final Chip chip;

  Gpu(String id, String triple, Chip chip) {
    this.id = id;
    this.triple = triple;
    this.chip = chip;
  }

  /** The spelling of {@code --target}. */
  public String id() {
    return id;
  }

  public String triple() {
    return triple;
  }

  /** The one chip of the family that code is compiled for, and that the emulator models. */
  public Chip chip() {
    return chip;
  }

  /** The width of a pointer into the address space with LLVM's number {@code addressSpace}. */
  public int pointerBits(int addressSpace) {
    if (this == SI && (addressSpace == 7 || addressSpace == 8)) {
      return addressSpace == 7 ? 160 : 128; // A buffer descriptor, with an offset or without.
    }
    boolean narrow =
        addressSpace == 2 || addressSpace == 3 || addressSpace == 5 || addressSpace == 6;
    return this == R600 || narrow ? 32 : 64;
  }

  /** Whether f32 arithmetic flushes denormals, whatever the function's attributes say. */
  public boolean alwaysFlushesDenormals() {
    return this == R600;
  }
}
