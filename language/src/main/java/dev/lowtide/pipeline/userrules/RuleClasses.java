package dev.lowtide.pipeline.userrules;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.Temporary;
import dev.lowtide.base.UserFiles;
import dev.lowtide.rules.Term;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The classes of a Java source file or a jar. */
final class RuleClasses extends ClassLoader {
  private static final Pattern COMPLAINT =
      Pattern.compile("(?m)^.*:(\\d+): error: (.*)\\R.*\\R( *)\\^(?:\\R +(symbol:.*))?");

  private final Map<String, byte[]> code = new TreeMap<>();

  private RuleClasses() {
    super(Term.class.getClassLoader());
  }

  /** In the order of their names. None is initialized yet. */
  static List<Class<?>> of(Path file) {
    var loader = new RuleClasses();
    UserFiles.read(file); // It has the messages for a file that is missing, or too large.
    try {
      if (file.toString().endsWith(".java")) {
        loader.compile(file);
      } else if (file.toString().endsWith(".jar")) {
        try (java.nio.file.FileSystem jar = java.nio.file.FileSystems.newFileSystem(file)) {
          loader.read(jar.getPath("/"));
        }
      } else {
        throw error(file, "rules come in a .java or a .jar file");
      }
      List<Class<?>> classes = new ArrayList<>();
      for (String name : loader.code.keySet()) {
        classes.add(loader.loadClass(name));
      }
      return classes;
    } catch (IOException | ClassNotFoundException | LinkageError | SecurityException e) {
      throw error(file, "cannot load the rules: " + e.getMessage());
    }
  }

  private void compile(Path file) throws IOException {
    var javac =
        java.util.spi.ToolProvider.findFirst("javac")
            .orElseThrow(() -> error(file, "this Java has no compiler; give the rules as a jar"));
    try (Temporary temporary = Temporary.folder()) {
      Path folder = temporary.path();
      var messages = new java.io.StringWriter();
      var out = new java.io.PrintWriter(messages);
      String source = file.toAbsolutePath().toString();
      if (javac.run(
              out,
              out,
              "-proc:none",
              "-encoding",
              "UTF-8",
              "-cp",
              ownClasses(),
              "-d",
              folder.toString(),
              source)
          != 0) {
        throw complaint(file, messages.toString());
      }
      read(folder);
    }
  }

  private static String ownClasses() {
    return Path.of(
            java.net.URI.create(
                Term.class.getProtectionDomain().getCodeSource().getLocation().toString()))
        .toString();
  }

  private static InputException complaint(Path file, String messages) {
    Matcher first = COMPLAINT.matcher(messages);
    if (!first.find()) {
      return error(file, messages.lines().findFirst().orElse("javac failed"));
    }
    return new InputException(
        new SourceLocation(
            file.toString(), Integer.parseInt(first.group(1)), first.group(3).length() + 1),
        first.group(2)
            + (first.group(4) == null ? "" : first.group(4).replaceFirst("symbol: *", ": ")));
  }

  private void read(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.toList()) {
        String name = root.relativize(file).toString();
        // A hyphen marks what is no class of the program: META-INF, module-info and package-info.
        if (name.endsWith(".class") && !name.contains("-")) {
          code.put(
              name.replaceFirst("\\.class$", "").replaceAll("[/\\\\]", "."),
              Files.readAllBytes(file));
        }
      }
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = code.get(name);
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, bytes, 0, bytes.length);
  }

  static InputException error(Path file, String reason) {
    return new InputException(SourceLocation.startOf(file.toString()), reason);
  }
}
