package dev.lowtide.base;

import org.jspecify.annotations.Nullable;

/**
 * A place in an input file. Lines and columns count from 1.
 *
 * @param call how the code got here, if it is in a called function and that is known. It serves
 *     only stack traces, so places are equal whatever their calls.
 */
public record SourceLocation(String file, int line, int column, @Nullable Call call) {
  /** The function that holds a place, and where it was called. */
  public record Call(String function, SourceLocation site) {}

  public SourceLocation(String file, int line, int column) {
    this(file, line, column, null);
  }

  /** The place for what concerns a file as a whole. */
  public static SourceLocation startOf(String file) {
    return new SourceLocation(file, 1, 1);
  }

  /** This place, with one more call around those that it has. */
  public SourceLocation within(String function, SourceLocation site) {
    return new SourceLocation(
        file,
        line,
        column,
        call == null
            ? new Call(function, site)
            : new Call(call.function, call.site.within(function, site)));
  }

  /**
   * This place and its calls, with {@code path} for the shorter name that debug information gives
   * it.
   */
  public SourceLocation expanding(String path) {
    return new SourceLocation(
        path.endsWith(file) ? path : file,
        line,
        column,
        call == null ? null : new Call(call.function, call.site.expanding(path)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SourceLocation place
        && line == place.line
        && column == place.column
        && file.equals(place.file);
  }

  @Override
  public int hashCode() {
    return (file.hashCode() * 31 + line) * 31 + column;
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
