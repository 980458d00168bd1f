package dev.lowtide.base;

/** The two targets, with the facts about them that decide what IR means. */
public enum Gpu {
  SI("si", "amdgcn-mesa-mesa3d", "tahiti"),
  R600("r600", "r600", "cypress");

  private final String id;
  private final String triple;
  private final String chip;

  Gpu(String id, String triple, String chip) {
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

  public String chip() {
    return chip;
  }

  /** The width of a pointer into the address space with LLVM's number {@code addressSpace}. */
  public int pointerBits(int addressSpace) {
    boolean narrow =
        addressSpace == 2 || addressSpace == 3 || addressSpace == 5 || addressSpace == 6;
    return this == R600 || narrow ? 32 : 64;
  }

  /** Whether f32 arithmetic flushes denormals, whatever the function's attributes say. */
  public boolean alwaysFlushesDenormals() {
    return this == R600;
  }
}
