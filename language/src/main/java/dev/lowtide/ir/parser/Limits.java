package dev.lowtide.ir.parser;

/**
 * Bounds on the input, far above real use, that keep every later stage quick and its stack flat.
 */
public final class Limits {
  public static final int FILE_CHARACTERS = 128 << 20;

  /** Of brackets in the text, of types through their names, and of aliases. */
  public static final int NESTING = 64;

  public static final int INTEGER_BITS = 4096;
  public static final int VECTOR_LANES = 1024;
  public static final int TYPE_BYTES = 1 << 30;

  /** The types that one type names, those of nested structs included. */
  public static final int TYPE_PARTS = 10_000;

  /** The members of one operand or result, nested ones included; a wide integer counts by words. */
  public static final int VALUE_PARTS = 16_384;

  public static final int ALIGNMENT = 1 << 30;

  private Limits() {}
}
