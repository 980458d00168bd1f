package dev.lowtide.dag;

/** An address space, with LLVM's number for it. */
public enum Space {
  GLOBAL(1),
  LOCAL(3),
  /** Global memory that no work-item writes during the launch. */
  CONSTANT(4),
  PRIVATE(5),
  /** R600's constant buffer 0, which holds the sizes of the grid and the arguments. */
  PARAMETER(7),
  CONSTANT_BUFFER_0(8),
  CONSTANT_BUFFER_1(9),
  CONSTANT_BUFFER_2(10),
  CONSTANT_BUFFER_3(11),
  CONSTANT_BUFFER_4(12),
  CONSTANT_BUFFER_5(13),
  CONSTANT_BUFFER_6(14),
  CONSTANT_BUFFER_7(15),
  CONSTANT_BUFFER_8(16),
  CONSTANT_BUFFER_9(17),
  CONSTANT_BUFFER_10(18),
  CONSTANT_BUFFER_11(19),
  CONSTANT_BUFFER_12(20),
  CONSTANT_BUFFER_13(21),
  CONSTANT_BUFFER_14(22),
  CONSTANT_BUFFER_15(23);

  private final int number;

  Space(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }

  /** Which of R600's constant buffers this is, as a launch gives them; negative for none. */
  public int constantBuffer() {
    return number - CONSTANT_BUFFER_0.number;
  }

  public boolean isReadOnly() {
    return this == CONSTANT || this == PARAMETER || constantBuffer() >= 0;
  }
}
