package dev.lowtide.run;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import dev.lowtide.launch.LaunchFile;
import dev.lowtide.run.tools.LlvmDis;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the kinds of input apart, and finds the launches that belong to a program. */
public final class ProgramFiles {
  private static final String LAUNCH_EXTENSION = ".program_test";
  private static final Pattern LOOKS_LIKE_IR =
      Pattern.compile(
          "(?m)^[ \\t]*+(define |declare |target (triple|datalayout)|source_filename|; ModuleID)");
  private static final Pattern KERNEL_KEYWORD = Pattern.compile("\\b(__)?kernel\\b");
  private static final Pattern LOOKS_LIKE_LAUNCH = Pattern.compile("(?m)^[ \\t]*+\\[config]");

  /**
   * A program that is not read until it is needed, and its launches, if it has any.
   *
   * @param straySection where the program seems to have a launch outside its header
   */
  record Found(
      Supplier<Source> source,
      @Nullable LaunchFile launches,
      @Nullable SourceLocation straySection) {
    Found(Supplier<Source> source, @Nullable LaunchFile launches) {
      this(source, launches, null);
    }
  }

  private ProgramFiles() {}

  /**
   * The files in and below a folder that have launches, or seem to, in order; any other path
   * itself.
   */
  public static List<Path> withLaunches(Path path) {
    return find(path, ProgramFiles::hasLaunches);
  }

  /** The same, and also the programs that have no launch file of their name beside them. */
  public static List<Path> all(Path path) {
    return find(
        path,
        file ->
            hasLaunches(file)
                || (Stream.of(".ll", ".bc", ".cl")
                        .anyMatch(extension -> hasExtension(file, extension))
                    && !Files.exists(launchFileOf(file))));
  }

  private static Path launchFileOf(Path program) {
    return program.resolveSibling(
        String.valueOf(program.getFileName()).replaceFirst("\\.[^.]*$", "") + LAUNCH_EXTENSION);
  }

  private static List<Path> find(Path path, Predicate<Path> wanted) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> files = Files.walk(path.resolve("."))) {
      return files
          .map(Path::normalize)
          // A link to nothing stays, so that loading it reports the error.
          .filter(file -> Files.isRegularFile(file) || Files.notExists(file))
          .filter(wanted)
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new InputException(
          SourceLocation.startOf(path.toString()), "cannot list the folder: " + e.getMessage());
    }
  }

  private static boolean hasLaunches(Path file) {
    try {
      if (!hasExtension(file, ".cl") && !hasExtension(file, ".ll")) {
        return hasExtension(file, LAUNCH_EXTENSION);
      }
      String text = textOf(file);
      return LaunchFile.parseHeader(file, text).isPresent()
          || (LaunchFile.straySection(file, text).isPresent() && !Files.exists(launchFileOf(file)));
    } catch (InputException e) {
      return true; // Loading the file reports the error.
    }
  }

  private static String textOf(Path file) {
    return UserFiles.text(file, UserFiles.read(file));
  }

  static Found open(Path file) {
    byte[] bytes = UserFiles.read(file);
    if (isBinary(file, bytes)) {
      return new Found(() -> source(file, bytes), launchesBeside(file));
    }
    String text = UserFiles.text(file, bytes);
    boolean isProgram =
        hasExtension(file, ".cl") || hasExtension(file, ".ll") || text.contains("/*!");
    if (hasExtension(file, LAUNCH_EXTENSION)
        || (!isProgram && LOOKS_LIKE_LAUNCH.matcher(text).find())) {
      return fromLaunchFile(file, LaunchFile.parse(file, text));
    }
    LaunchFile launches = LaunchFile.parseHeader(file, text).orElseGet(() -> launchesBeside(file));
    return new Found(
        () -> fromText(file, text), launches, LaunchFile.straySection(file, text).orElse(null));
  }

  /** A program that is already in memory. No file is read, so it has no launches. */
  static Found ofText(Path name, String text, boolean isOpenCl) {
    return new Found(
        () ->
            isOpenCl ? new Source.OpenCl(name, text) : new Source.Ir(UserFiles.nameOf(name), text),
        null);
  }

  /** Whether a text has OpenCL's keyword for a kernel, and no line that starts as in IR. */
  public static boolean looksLikeOpenCl(CharSequence text) {
    return KERNEL_KEYWORD.matcher(text).find() && !LOOKS_LIKE_IR.matcher(text).find();
  }

  private static Found fromLaunchFile(Path file, LaunchFile launches) {
    Path program = launches.programFile();
    String text = launches.programText();
    if (program != null) {
      return new Found(
          () -> source(program, UserFiles.read(program)), launches, straySectionOf(program));
    }
    if (text == null) {
      throw new InputException(
          SourceLocation.startOf(UserFiles.nameOf(file)),
          "no program: add program_source_file or a [program source] section");
    }
    return new Found(() -> fromText(file, text), launches);
  }

  private static @Nullable SourceLocation straySectionOf(Path program) {
    try {
      return LaunchFile.straySection(program, textOf(program)).orElse(null);
    } catch (InputException e) {
      return null; // It is binary, or loading it reports the error.
    }
  }

  /** The launches in NAME.program_test, if that file names this program. */
  private static @Nullable LaunchFile launchesBeside(Path program) {
    Path file = launchFileOf(program);
    if (!Files.isRegularFile(file)) {
      return null;
    }
    LaunchFile launches = LaunchFile.parse(file, textOf(file));
    Path named = launches.programFile();
    return named != null && named.normalize().equals(program.normalize()) ? launches : null;
  }

  private static Source source(Path file, byte[] bytes) {
    String name = UserFiles.nameOf(file);
    if (!isBinary(file, bytes)) {
      return fromText(file, UserFiles.text(file, bytes));
    }
    return isBitcode(file, bytes)
        ? new Source.Ir(name, LlvmDis.disassemble(name, bytes))
        : new Source.MachineCode(name, EmulatorExecutor.load(name, bytes));
  }

  private static Source fromText(Path file, String text) {
    boolean isIr =
        hasExtension(file, ".ll")
            || (!hasExtension(file, ".cl") && LOOKS_LIKE_IR.matcher(text).find());
    return isIr ? new Source.Ir(UserFiles.nameOf(file), text) : new Source.OpenCl(file, text);
  }

  private static boolean isBinary(Path file, byte[] bytes) {
    return isBitcode(file, bytes) || isObject(file, bytes);
  }

  static boolean isObject(Path file, byte[] bytes) {
    return hasExtension(file, ".o") || startsWith(bytes, "7f454c46");
  }

  private static boolean isBitcode(Path file, byte[] bytes) {
    return hasExtension(file, ".bc")
        || startsWith(bytes, "4243c0de")
        || startsWith(bytes, "dec0170b");
  }

  private static boolean startsWith(byte[] bytes, String magic) {
    return bytes.length >= 4 && HexFormat.of().formatHex(bytes, 0, 4).equals(magic);
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
