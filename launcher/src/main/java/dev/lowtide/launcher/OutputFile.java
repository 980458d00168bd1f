package dev.lowtide.launcher;

import dev.lowtide.api.Lowtide;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a command writes what it makes of an input: a file, or {@code -} for standard output. */
record OutputFile(Path path) {
  boolean isStandardOutput() {
    return path.toString().equals("-");
  }

  /** Refuses the input itself, under any of its names. */
  OutputFile sparing(Path input) {
    boolean isInput;
    try {
      isInput = !isStandardOutput() && Files.isSameFile(path, input);
    } catch (IOException e) {
      isInput = false; // One of the two is not there.
    }
    if (isInput) {
      throw new UsageException(input, "the output would overwrite this file");
    }
    return this;
  }

  /** For what nobody can read on a screen. */
  void refuseScreen(String what, Terminal terminal) {
    if (isStandardOutput() && terminal.isScreen()) {
      throw new UsageException(what + " cannot be shown in a terminal; name a file with -o");
    }
  }

  void write(byte[] bytes, Terminal terminal) {
    if (isStandardOutput()) {
      terminal.write(bytes);
    } else {
      Lowtide.write(path, bytes);
    }
  }
}
