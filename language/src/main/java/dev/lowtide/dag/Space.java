package dev.lowtide.dag;

/** An address space, with LLVM's number for it. */
public enum Space {
  GLOBAL(1),
  LOCAL(3),
  /** Global memory that no work-item writes during the launch. */
  CONSTANT(4),
  PRIVATE(5),
  /** R600's constant buffer 0, which holds the sizes of the grid and the arguments. */
  PARAMETER(7);

  private final int number;

  Space(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }

  public boolean isReadOnly() {
    return this == CONSTANT || this == PARAMETER;
  }
}
