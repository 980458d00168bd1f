package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the outside tools. Each has an environment variable that overrides the search. */
public final class Toolchain {
  /** How long one run of a tool may take, unless its caller allows less. */
  public static final int TIME_LIMIT_SECONDS = 120;

  /** A program from LLVM, with the names that it is sought under, best first. */
  public enum Tool {
    CLANG("clang", "compiles .cl files", "clang-19", List.of("clang-19", "clang")),
    LLVM_DIS(
        "llvm-dis",
        "reads .bc files",
        "llvm-19",
        List.of("llvm-dis-22", "llvm-dis-21", "llvm-dis-20", "llvm-dis-19", "llvm-dis")),
    LLVM_MC("llvm-mc", "assembles text for --object", "llvm-19", List.of("llvm-mc-19", "llvm-mc")),
    LLC("llc", "is the other compiler for --compiler", "llvm-19", List.of("llc-19", "llc"));

    private final String title;
    private final String purpose;
    private final String debianPackage;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    Tool(String title, String purpose, String debianPackage, List<String> names) {
      this.title = title;
      this.purpose = purpose;
      this.debianPackage = debianPackage;
      this.names = names;
    }

    public String title() {
      return title;
    }

    public String purpose() {
      return purpose;
    }

    public String remedy() {
      return "install Debian's " + debianPackage + ", or set LOWTIDE_" + name() + " to the program";
    }

    public Optional<Path> find() {
      String chosen = System.getenv("LOWTIDE_" + name());
      return (chosen != null ? Stream.of(chosen) : names.stream())
          .flatMap(name -> findProgram(name).stream())
          .findFirst();
    }

    Path require(String file) {
      return find().orElseThrow(() -> missing(file, title + ", which " + purpose + ",", remedy()));
    }
  }

  public static final String LIBCLC_REMEDY =
      "install Debian's libclc-19, or set LOWTIDE_LIBCLC to its folder";

  private static final List<String> LIBCLC_FOLDERS =
      List.of("/usr/lib/clc", "/usr/share/clc", "/usr/lib64/clc", "/usr/local/share/clc");

  private Toolchain() {}

  /** The program at a path, or of a name on the {@code PATH}. */
  public static Optional<Path> findProgram(String name) {
    Stream<Path> candidates =
        name.contains("/")
            ? Stream.of(Path.of(name))
            : Pattern.compile(java.io.File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, name));
    return candidates
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .map(Path::toAbsolutePath)
        .findFirst();
  }

  /** OpenCL's built-in functions for a GPU, as bitcode. */
  public static Optional<Path> findLibclc(Gpu gpu) {
    String name = gpu.chip() + "-" + gpu.triple() + (gpu == Gpu.R600 ? "--" : "") + ".bc";
    String chosen = System.getenv("LOWTIDE_LIBCLC");
    return (chosen != null ? Stream.of(chosen) : LIBCLC_FOLDERS.stream())
        .map(folder -> Path.of(folder, name))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  static InputException missing(String file, String what, String remedy) {
    return new InputException(
        InputException.Kind.TOOL_MISSING,
        SourceLocation.startOf(file),
        what + " was not found: " + remedy);
  }
}
