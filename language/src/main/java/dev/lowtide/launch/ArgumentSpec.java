package dev.lowtide.launch;

import dev.lowtide.base.SourceLocation;

/**
 * An argument as a launch writes it, before the kernel's signature says what it is for.
 *
 * @param isInRegister whether it is marked {@code inreg}, as an object's shader needs
 */
public record ArgumentSpec(
    Kind kind, ArrayType type, Contents contents, SourceLocation location, boolean isInRegister) {
  public ArgumentSpec(Kind kind, ArrayType type, Contents contents, SourceLocation location) {
    this(kind, type, contents, location, false);
  }

  /** How the argument is passed. */
  public enum Kind {
    VALUE,
    BUFFER,
    /** So much of each work-group's local memory. */
    LOCAL,
    /** A null pointer, or for a pointer to local memory the size of that memory. */
    NULL
  }

  public ArgumentSpec with(Contents other) {
    return new ArgumentSpec(kind, type, other, location, isInRegister);
  }

  public byte[] toBytes() {
    return contents.toBytes(type);
  }
}
