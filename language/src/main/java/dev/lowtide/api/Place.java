package dev.lowtide.api;

import dev.lowtide.base.SourceLocation;

/**
 * A place in a user's file: in the source for OpenCL C, and else in the IR or the launch.
 *
 * @param file as messages name it
 * @param line counted from 1
 * @param column counted from 1
 */
public record Place(String file, int line, int column) {
  static Place of(SourceLocation location) {
    return new Place(location.file(), location.line(), location.column());
  }

  /** Returns {@code file:line:column}. */
  @Override
  public String toString() {
    return new SourceLocation(file, line, column).toString();
  }
}
