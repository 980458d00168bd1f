package dev.lowtide.dag;

/** What the driver asks of a node. */
public enum Request {
  /** Become simpler. A result that the current phase could not accept as legal is dropped. */
  COMBINE,
  /** Take a part straight from the glue that put it into an illegal type. Asked in every phase. */
  UNGLUE,
  /** Do without the elements of a vector that are not demanded. Asked where {@link #COMBINE} is. */
  COMBINE_ELEMENTS,
  /** Take the form that selection wants. Asked of legal nodes that have nothing to combine. */
  FINISH,
  /** Go to a better block. Asked last, of legal nodes that have nothing to combine. */
  MOVE,
  /** Work on a vector that is padded to a power of two. */
  WIDEN,
  /** Work on each element of the vector. */
  SCALARIZE,
  /** Carry the illegal float as its bits, and compute in a wider one. */
  SOFTEN,
  /** Work in the integer's {@linkplain ValueType#container container}. */
  PROMOTE,
  /** Work on the integer's two halves. */
  SPLIT,
  /** Use other operations. */
  EXPAND,
  /** Do what the target has in mind for {@link Action#CUSTOM}. */
  CUSTOM,
  /** Inline a routine of the library. */
  LIBRARY_CALL,
  /** Do what a user's lowering has in mind, even if the operation is legal. */
  OVERRIDE
}
