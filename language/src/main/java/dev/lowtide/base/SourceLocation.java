package dev.lowtide.base;

/** A place in an input file. Lines and columns count from 1. */
public record SourceLocation(String file, int line, int column) {
  /** The place for what concerns a file as a whole. */
  public static SourceLocation startOf(String file) {
    return new SourceLocation(file, 1, 1);
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
