package dev.lowtide.pipeline;

import dev.lowtide.base.Gpu;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.rewrite.Rewrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the rules that node classes declare, which no table lists. */
final class RuleCatalog {
  private RuleCatalog() {}

  /** The rules of the operations that can occur on a GPU. */
  static List<Rewrite> ofNodes(Gpu gpu) {
    try {
      Path code =
          Path.of(Builder.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(code)) {
        return below(code, gpu);
      }
      try (java.nio.file.FileSystem jar = java.nio.file.FileSystems.newFileSystem(code)) {
        return below(jar.getPath("/"), gpu);
      }
    } catch (IOException | java.net.URISyntaxException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot list the compiler's classes", e);
    }
  }

  private static List<Rewrite> below(Path root, Gpu gpu)
      throws IOException, ClassNotFoundException {
    List<Rewrite> rules = new ArrayList<>();
    for (String folder : List.of("dag/nodes", "backend/amdgpu", "backend/" + gpu.id())) {
      try (Stream<Path> files = Files.walk(root.resolve("dev/lowtide/" + folder))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
          String name =
              root.relativize(file)
                  .toString()
                  .replaceFirst("\\.class$", "")
                  .replaceAll("[/\\\\]", ".");
          Class<?> owner = Class.forName(name, false, Builder.class.getClassLoader());
          if (owner.isInterface() || DagNode.class.isAssignableFrom(owner)) {
            rules.addAll(Rewrite.declaredBy(owner));
          }
        }
      }
    }
    return rules;
  }
}
