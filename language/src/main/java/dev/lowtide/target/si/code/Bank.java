package dev.lowtide.target.si.code;

/** A kind of register. */
public enum Bank {
  SCALAR,
  VECTOR,
  /** SCC. Selection never lets two of its values overlap, and instructions do not name it. */
  CONDITION
}
