package dev.lowtide.ir.debug;

import dev.lowtide.base.SourceLocation;
import org.jspecify.annotations.Nullable;

/** A function of the source, or a block in one. Scopes compare by identity. */
public final class SourceScope {
  private final String name;
  private final SourceLocation start;
  private final @Nullable SourceScope parent;

  /** A block has a parent, and a function a name. */
  public SourceScope(String name, SourceLocation start, @Nullable SourceScope parent) {
    this.name = name;
    this.start = start;
    this.parent = parent;
  }

  public String name() {
    return name;
  }

  public SourceLocation start() {
    return start;
  }

  /** The function that this scope is, or is in. */
  public SourceScope function() {
    return parent == null ? this : parent.function();
  }

  /** How many scopes lie around this one. */
  public int depth() {
    return parent == null ? 0 : parent.depth() + 1;
  }

  public boolean isWithin(SourceScope other) {
    return equals(other) || (parent != null && parent.isWithin(other));
  }
}
