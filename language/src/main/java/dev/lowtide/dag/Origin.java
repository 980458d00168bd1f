package dev.lowtide.dag;

import dev.lowtide.base.SourceLocation;

/**
 * Where a node comes from.
 *
 * @param location the IR instruction that it helps to compute
 * @param order that instruction's position, which scheduling follows
 * @param generation how many rewrites lie between that instruction and the node
 */
public record Origin(SourceLocation location, int order, int generation) {
  public Origin rewritten() {
    return new Origin(location, order, generation + 1);
  }
}
