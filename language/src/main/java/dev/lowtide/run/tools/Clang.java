package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs clang on one program of OpenCL C, and keeps the results in the {@link IrCache}. */
final class Clang {
  /** OpenCL's build options and the usual ones. Others could make a launch file run any code. */
  private static final Pattern ALLOWED =
      Pattern.compile(
          "-[DUI].+|-O[0-3sz]|-g[\\w-]*|-w|-W[\\w=+-]+|-cl-[\\w=.,+-]+|-ffp-contract=\\w+");

  private static final Pattern DEPENDENCY = Pattern.compile("(?:\\\\ |\\S)++");

  /** IR as clang makes it for the optimizer, with the lifetimes of variables, but no pass run. */
  static final List<String> NO_PASSES = List.of("-O2", "-Xclang", "-disable-llvm-passes");

  private final String name;
  private final Path clang;
  private final Path libclc;
  private final List<String> options;
  private final String text;

  /** How every command starts. It reads standard input, and writes standard output. */
  private final List<String> start = new ArrayList<>();

  /** Prepares to compile {@code source}, the text of {@code file}, with the user's options. */
  Clang(Path file, String source, Gpu gpu, List<String> options) {
    String title = UserFiles.nameOf(file);
    name = title;
    clang = Toolchain.Tool.CLANG.require(title);
    libclc =
        Toolchain.findLibclc(gpu)
            .orElseThrow(
                () ->
                    Toolchain.missing(title, "libclc for " + gpu.chip(), Toolchain.LIBCLC_REMEDY));
    Path folder = file.toAbsolutePath().resolveSibling("");
    this.options = new ArrayList<>(List.of("-iquote", folder.toString()));
    // For standard input clang would look in its working folder first, and beside the source later.
    String working = Path.of("").toAbsolutePath().toString();
    Collections.addAll(
        this.options,
        "-working-directory=/",
        "-iquote",
        working,
        "-fdebug-compilation-dir=" + working);
    this.options.addAll(checked(options, folder, title));
    text = "#line 1 \"" + title.replaceAll("[\\\\\"\n]", "?") + "\"\n" + source;
    Collections.addAll(start, clang.toString(), "-cl-std=CL1.2", "-O2", "-emit-llvm", "-o", "-");
    Collections.addAll(start, "-target", gpu.triple(), "-mcpu=" + gpu.chip(), "-nogpulib");
    Collections.addAll(start, "-fno-crash-diagnostics", "-fno-discard-value-names");
    Collections.addAll(start, "-D__OPENCL_VERSION__=120", "-D__IMAGE_SUPPORT__=1");
    // Nothing defines these extensions' functions, so a portable kernel must not be offered them.
    Collections.addAll(start, "-Xclang", "-cl-ext=-cl_amd_media_ops,-cl_amd_media_ops2");
    if (gpu == Gpu.R600) {
      // Else clang adds an aligned constant, and llc hangs padding a string or byte table before
      // it.
      Collections.addAll(start, "-Xclang", "-mcode-object-version=none");
    }
  }

  /**
   * The program's IR with libclc's functions in it; empty if {@code prelude}, which is read ahead
   * of the program, stops clang with {@link BuiltinLibrary#NEEDED}.
   */
  String withLibclc(String prelude, List<String> flags) {
    List<String> all = new ArrayList<>(flags);
    all.addAll(linking(libclc));
    return compile(prelude + text, all);
  }

  /** The program's IR, in which the built-in functions are only declared. */
  String alone(String prelude, List<String> flags) {
    return compile(prelude + text, flags);
  }

  /** Adds to {@code ir} what it calls of the OpenCL C {@code library}, and then of libclc. */
  String link(String ir, String library, List<String> flags) {
    List<String> command = command(List.of("-S", "-x", "ir", "-"), options, flags, List.of("-w"));
    var cache = new IrCache(command, List.of(clang, libclc), LibclcRepairs.VERSION + library + ir);
    return cache.read().orElseGet(() -> runLinking(command, ir, library, cache));
  }

  /** One module from the IR of several units, with no pass run on it. */
  String join(List<String> units) {
    List<String> plain = List.of("-x", "ir", "-", "-w", "-Xclang", "-disable-llvm-passes");
    List<String> command = command(List.of("-S"), plain);
    var cache = new IrCache(command, List.of(clang), String.join("\0", units));
    Optional<String> known = cache.read();
    if (known.isPresent()) {
      return known.get();
    }
    try (var run = new ToolRun(name)) {
      for (int i = 1; i < units.size(); i++) {
        Path bitcode = run.temporary(i + ".bc");
        byte[] ir = units.get(i).getBytes(StandardCharsets.UTF_8);
        UserFiles.write(bitcode, run.run(command(List.of("-c"), plain), ir));
        Collections.addAll(
            command,
            "-Xclang",
            "-mlink-bitcode-file",
            "-Xclang",
            bitcode.toAbsolutePath().toString());
      }
      String joined =
          UserFiles.text(run.run(command, units.getFirst().getBytes(StandardCharsets.UTF_8)));
      cache.write(joined, List.of());
      return joined;
    }
  }

  /** The program's warnings and errors, as clang prints them. */
  TranslationUnit.Messages messages() {
    List<String> command =
        command(List.of("-fsyntax-only", "-x", "cl", "-", "-Qunused-arguments"), options);
    var cache = new IrCache(command, List.of(clang), text);
    Optional<String> known = cache.read();
    if (known.isPresent()) {
      return new TranslationUnit.Messages(known.get(), false);
    }
    try (var run = new ToolRun(name)) {
      try {
        run.run(command, text.getBytes(StandardCharsets.UTF_8));
      } catch (InputException e) {
        return new TranslationUnit.Messages(
            run.errors().isBlank() ? e.getMessage() + "\n" : run.errors(), true);
      }
      cache.write(run.errors(), List.of());
      return new TranslationUnit.Messages(run.errors(), false);
    }
  }

  /** As {@link TranslationUnit#withHeadersInlined}. */
  String inline(Map<String, String> headers) {
    try (var run = new ToolRun(name)) {
      Path folder = run.temporary("headers").toAbsolutePath();
      headers.forEach((header, content) -> writeHeader(folder, header, content));
      List<String> command =
          command(
              List.of("-E", "-frewrite-includes", "-w", "-x", "cl", "-"),
              List.of("-iquote", folder.toString(), "-I" + folder),
              options);
      // The lines that clang adds count those of its input, and so there can be none before them.
      int first = text.indexOf('\n') + 1;
      String all =
          UserFiles.text(run.run(command, text.substring(first).getBytes(StandardCharsets.UTF_8)));
      // What comes before the source is clang's own header.
      return all.substring(all.indexOf("# 1 \"<stdin>\"\n"))
          .replace(" \"<stdin>\"", text.substring("#line 1".length(), first - 1))
          .replace(" \"" + folder + "/", " \"");
    }
  }

  private void writeHeader(Path folder, String header, String content) {
    Path file = folder.resolve(header).normalize();
    if (!file.startsWith(folder) || file.equals(folder)) {
      throw new InputException(
          SourceLocation.startOf(name),
          "a header's name must be a relative path without '..', not '" + header + "'");
    }
    file.resolveSibling("").toFile().mkdirs();
    UserFiles.write(file, content.getBytes(StandardCharsets.UTF_8));
  }

  private String runLinking(List<String> command, String ir, String library, IrCache cache) {
    try (var run = new ToolRun(name)) {
      Path bitcode = run.temporary("library.bc");
      List<String> building =
          command(List.of("-c", "-x", "cl", "-", "-Xclang", "-disable-llvm-passes"));
      UserFiles.write(bitcode, run.run(building, library.getBytes(StandardCharsets.UTF_8)));
      List<String> joining = new ArrayList<>(command);
      joining.addAll(linking(bitcode));
      joining.addAll(linking(libclc));
      joining.addAll(NO_PASSES);
      String joined = UserFiles.text(run.run(joining, ir.getBytes(StandardCharsets.UTF_8)));
      byte[] repaired = LibclcRepairs.apply(joined, ir).getBytes(StandardCharsets.UTF_8);
      String linked = UserFiles.text(run.run(command, repaired));
      cache.write(linked, List.of());
      return linked;
    }
  }

  private static List<String> linking(Path bitcode) {
    return List.of(
        "-Xclang", "-mlink-builtin-bitcode", "-Xclang", bitcode.toAbsolutePath().toString());
  }

  @SafeVarargs
  private List<String> command(List<String>... parts) {
    List<String> command = new ArrayList<>(start);
    for (List<String> part : parts) {
      command.addAll(part);
    }
    return command;
  }

  private String compile(String input, List<String> flags) {
    List<String> command = command(List.of("-S", "-x", "cl", "-"), options, flags);
    var cache = new IrCache(command, List.of(clang, libclc), input);
    return cache.read().orElseGet(() -> run(command, input, cache));
  }

  private String run(List<String> command, String input, IrCache cache) {
    try (var run = new ToolRun(name)) {
      Path rule = run.temporary("headers");
      List<String> listing = new ArrayList<>(command);
      Collections.addAll(listing, "-MMD", "-MT", "ir", "-MF", rule.toString());
      String ir = UserFiles.text(run.run(listing, input.getBytes(StandardCharsets.UTF_8)));
      cache.write(ir, headers(UserFiles.text(UserFiles.read(rule))));
      return ir;
    } catch (InputException e) {
      if (!e.reason().equals(BuiltinLibrary.NEEDED)) {
        throw e;
      }
      // This outlives a change to a header, but compiling with the library is always right.
      cache.write("", List.of());
      return "";
    }
  }

  /** The files that a make rule depends on. */
  private static List<Path> headers(String rule) {
    return DEPENDENCY
        .matcher(rule.replace("\\\n", " "))
        .results()
        .skip(1)
        .map(word -> word.group().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$"))
        .filter(name -> !name.equals("-") && !name.equals("<stdin>"))
        .map(name -> Path.of(name).toAbsolutePath())
        .toList();
  }

  /**
   * Each option as one word. An {@code -I} is sought in the working folder, then beside the source.
   */
  private static List<String> checked(List<String> options, Path folder, String name) {
    List<String> words = new ArrayList<>();
    for (Iterator<String> rest = options.iterator(); rest.hasNext(); ) {
      String option = rest.next();
      if (option.matches("-[DUI]") && rest.hasNext()) {
        option += rest.next();
      }
      if (!ALLOWED.matcher(option).matches() || option.indexOf('\0') >= 0) {
        throw new InputException(
            SourceLocation.startOf(name), "unsupported build option '" + option + "'");
      }
      if (option.startsWith("-I")) {
        Path included = Path.of(option.substring(2));
        Collections.addAll(
            words, "-I" + included.toAbsolutePath(), "-I" + folder.resolve(included));
      } else {
        words.add(option);
      }
    }
    return words;
  }
}
