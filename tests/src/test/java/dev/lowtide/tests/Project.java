package dev.lowtide.tests;

import java.nio.file.Path;

/** Where the project's files are. */
public final class Project {
  private Project() {}

  /** A file or folder, by its path from the project's root. */
  public static Path file(String path) {
    return Path.of(System.getProperty("lowtide.root")).resolve(path);
  }
}
