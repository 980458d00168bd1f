package dev.lowtide.backend.common;

/** Some consecutive dwords of a variable. */
public interface Slice {
  Variable variable();

  int offset();

  int size();

  /** The number of the first register, once it has one. */
  default int number() {
    return variable().register() + offset();
  }
}
