package dev.lowtide.launcher.opencl;

import dev.lowtide.api.KernelLaunch;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Saves launches in a folder, as {@code KERNEL-N.program_test}. It overwrites no earlier one. */
final class Captures {
  private static final int LONGEST_NAME = 100;

  private final Path folder;
  private final Map<String, Integer> lastNumbers = new HashMap<>();

  Captures(Path folder) {
    this.folder = folder;
  }

  /** Returns the launch file. */
  Path save(Kernel kernel, KernelLaunch launch) throws IOException {
    String name = kernel.info.name();
    String stem = name.substring(0, Math.min(name.length(), LONGEST_NAME)).replaceAll("\\W", "_");
    Files.createDirectories(folder);
    while (true) {
      String numbered = stem + "-" + lastNumbers.merge(stem, 1, Integer::sum);
      Path file = folder.resolve(numbered + ".program_test");
      // Other processes may save to this folder too, and only one can make this file.
      Path claim = folder.resolve("." + numbered);
      try {
        Files.createFile(claim);
      } catch (FileAlreadyExistsException e) {
        continue;
      }
      try {
        if (Files.notExists(file)) {
          kernel.executable.program.save(launch, file);
          return file;
        }
      } finally {
        Files.delete(claim);
      }
    }
  }
}
