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
import java.util.regex.Pattern;

/** Compiles OpenCL C to LLVM IR, with libclc's built-in functions linked in. */
public final class Clang {
  /** OpenCL's build options and the usual ones. Others could make a launch file run any code. */
  private static final Pattern ALLOWED =
      Pattern.compile(
          "-[DUI].+|-O[0-3sz]|-g[\\w-]*|-w|-W[\\w=+-]+|-cl-[\\w=.,+-]+|-ffp-contract=\\w+");

  private static final Pattern DEPENDENCY = Pattern.compile("(?:\\\\ |\\S)++");

  private Clang() {}

  /** The IR for {@code source}, the text of {@code file}. */
  public static String compile(Path file, String source, Gpu gpu, List<String> options) {
    String name = UserFiles.nameOf(file);
    Path clang = Toolchain.Tool.CLANG.require(name);
    Path libclc =
        Toolchain.findLibclc(gpu)
            .orElseThrow(
                () -> Toolchain.missing(name, "libclc for " + gpu.chip(), Toolchain.LIBCLC_REMEDY));
    Path folder = file.toAbsolutePath().resolveSibling("");
    List<String> command = new ArrayList<>();
    Collections.addAll(
        command,
        clang.toString(),
        "-x",
        "cl",
        "-cl-std=CL1.2",
        "-O2",
        "-S",
        "-emit-llvm",
        "-o",
        "-",
        "-");
    Collections.addAll(
        command,
        "-target",
        gpu.triple(),
        "-mcpu=" + gpu.chip(),
        "-nogpulib",
        "-fno-crash-diagnostics");
    Collections.addAll(command, "-Xclang", "-mlink-builtin-bitcode", "-Xclang", libclc.toString());
    // libclc leaves mad_hi to a header that clang does not read.
    Collections.addAll(command, "-Dmad_hi(a,b,c)=(mul_hi(a,b)+(c))", "-iquote", folder.toString());
    command.addAll(checked(options, folder, name));
    String text = "#line 1 \"" + name.replaceAll("[\\\\\"\n]", "?") + "\"\n" + source;

    var cache = new IrCache(command, List.of(clang, libclc), text);
    return cache.read().orElseGet(() -> run(command, text, name, cache));
  }

  private static String run(List<String> command, String text, String name, IrCache cache) {
    try (var run = new ToolRun(name)) {
      Path rule = run.temporary("headers");
      List<String> listing = new ArrayList<>(command);
      Collections.addAll(listing, "-MMD", "-MT", "ir", "-MF", rule.toString());
      String ir = UserFiles.text(run.run(listing, text.getBytes(StandardCharsets.UTF_8)));
      cache.write(ir, headers(UserFiles.text(UserFiles.read(rule))));
      return ir;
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
