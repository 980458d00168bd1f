package dev.lowtide.backend.common;

/** A kind of register. R600 has only the vector kind. */
public enum Bank {
  SCALAR,
  VECTOR,
  /** SI's SCC. Selection never lets two of its values overlap, and instructions do not name it. */
  CONDITION
}
