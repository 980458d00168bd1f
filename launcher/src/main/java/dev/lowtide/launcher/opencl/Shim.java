package dev.lowtide.launcher.opencl;

import static java.util.Objects.requireNonNull;

import dev.lowtide.api.Lowtide;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The library that the ICD loader opens. clang builds it from {@code shim.c} on first use, into the
 * user's cache. It starts a JVM with the options of the one that built it.
 */
public final class Shim {
  private static final Path JDK = Path.of(System.getProperty("java.home"));
  private static final String ICD_FILE = "lowtide.icd";

  private Shim() {}

  /** The library that lets the JVM and the client both handle signals. It must be preloaded. */
  public static Path signalChaining() {
    return JDK.resolve("lib/libjsig.so");
  }

  /** Whether the system has an ICD loader. */
  public static boolean hasLoader() {
    try (Arena arena = Arena.ofConfined()) {
      return SymbolLookup.libraryLookup("libOpenCL.so.1", arena)
          .find("clGetPlatformIDs")
          .isPresent();
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /**
   * Returns the folder with the library and its {@code .icd} file, which are built if need be.
   *
   * @throws IOException with what is missing for that
   */
  public static Path folder() throws IOException {
    byte[] source = source().getBytes(StandardCharsets.UTF_8);
    Path folder = cache().resolve(UUID.nameUUIDFromBytes(source).toString()).toAbsolutePath();
    Path library = folder.resolve("liblowtide.so");
    if (!Files.exists(library) || !Files.exists(folder.resolve(ICD_FILE))) {
      build(source, library);
      Lowtide.write(folder.resolve(ICD_FILE), (library + "\n").getBytes(StandardCharsets.UTF_8));
    }
    return folder;
  }

  private static Path cache() {
    String base = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return (base.isEmpty() ? Path.of(home, ".cache") : Path.of(base)).resolve("lowtide", "opencl");
  }

  private static String source() throws IOException {
    var text = new StringBuilder("#define JVM_LIBRARY ");
    text.append(literal(JDK.resolve("lib/server/libjvm.so").toString()));
    text.append("\n#define JVM_OPTIONS ");
    text.append(jvmOptions().stream().map(Shim::literal).collect(Collectors.joining(", ")));
    text.append("\n#define FUNCTIONS(F)");
    List<ApiFunction> functions = Functions.bySlot();
    for (int slot = 0; slot < functions.size(); slot++) {
      ApiFunction function = functions.get(slot);
      int position = function.parameters().indexOf(ApiFunction.ERRCODE);
      text.append(" F(").append(slot).append(", ");
      text.append(
          function.returnsStatus()
              ? "RETURNS_STATUS"
              : position < 0 ? "RETURNS_POINTER" : position);
      text.append(function.isCleanup() ? ", 1)" : ", 0)");
    }
    try (InputStream in = requireNonNull(Shim.class.getResourceAsStream("shim.c"))) {
      return text + "\n" + new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** {@code -Xrs} leaves Ctrl-C and its kin to the client. */
  private static List<String> jvmOptions() {
    List<String> options =
        new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    options.removeIf(option -> option.startsWith("-Dlowtide.start."));
    options.remove("-Dlowtide.terminal=true");
    options.add("-Xrs");
    if (!Shim.class.getModule().isNamed()) {
      options.add("-Djava.class.path=" + System.getProperty("java.class.path"));
    }
    return options;
  }

  private static String literal(String text) {
    var literal = new StringBuilder("\"");
    for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
      boolean isPlain = unit >= ' ' && "\"\\?".indexOf(unit) < 0;
      literal.append(isPlain ? Character.toString(unit) : "\\%03o".formatted(unit & 0xff));
    }
    return literal.append('"').toString();
  }

  private static Path clang() throws IOException {
    Lowtide.OutsideTool clang =
        Lowtide.outsideTools().stream()
            .filter(tool -> tool.name().equals("clang"))
            .findFirst()
            .orElseThrow();
    return clang
        .path()
        .orElseThrow(() -> new IOException("clang was not found: " + clang.remedy()));
  }

  private static void build(byte[] source, Path library) throws IOException {
    if (!System.getProperty("os.name").equals("Linux")) {
      throw new IOException("it needs Linux");
    } else if (!Files.exists(JDK.resolve("include/jni.h"))) {
      throw new IOException(JDK + " has no include/jni.h: install the whole JDK");
    }
    Path clang = clang();
    Path folder = library.resolveSibling("");
    Path partial;
    try {
      partial = Files.createTempFile(Files.createDirectories(folder), "partial", ".so");
    } catch (IOException e) {
      throw new IOException(
          "cannot write to " + folder + ": set XDG_CACHE_HOME to a folder of yours", e);
    }
    try {
      List<String> command = new ArrayList<>(List.of(clang.toString(), "-o", partial.toString()));
      command.addAll(List.of("-I" + JDK.resolve("include"), "-I" + JDK.resolve("include/linux")));
      command.addAll(List.of("-O1", "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,nodelete"));
      command.addAll(List.of("-x", "c", "-", "-pthread", "-ldl"));
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      try (var input = process.getOutputStream()) {
        input.write(source);
      }
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        Optional<String> error = output.lines().filter(line -> line.contains("error")).findFirst();
        throw new IOException(
            "clang needs the C library's headers and a linker (Debian's libc6-dev and binutils), and says: "
                + error.orElse(output.strip()));
      }
      partial.toFile().setReadable(true, false);
      Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
