package dev.lowtide.dag;

/** What a target wants done with an operation on a type. */
public enum Action {
  /** The target selects it as it is. */
  LEGAL,
  /** Compute it in a wider type. */
  PROMOTE,
  /** Write it with other operations, or else call the library. */
  EXPAND,
  /** Ask the target's own rules. If they decline, expand. */
  CUSTOM,
  /** Inline a routine of the library. */
  LIBRARY_CALL
}
