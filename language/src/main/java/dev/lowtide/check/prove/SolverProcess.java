package dev.lowtide.check.prove;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.Temporary;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A running {@link SolverMain}. Apart from us, it can be held to limits, and may crash. */
final class SolverProcess {
  static final int MEMORY_LIMIT_GIB = 2;

  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  private final Process process;

  /**
   * @param place what is blamed if there is no solver
   */
  SolverProcess(SourceLocation place) {
    // cvc5 unpacks its native library, which is not needed once it is loaded.
    try (Temporary folder = Temporary.folder()) {
      process =
          new ProcessBuilder(
                  "/bin/sh",
                  "-c",
                  "ulimit -c 0; ulimit -d " + (MEMORY_LIMIT_GIB << 20) + "; exec \"$@\"",
                  "cvc5",
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx128m",
                  "-Xss64m",
                  "-Xlog:disable",
                  "-XX:+UseSerialGC",
                  "-XX:TieredStopAtLevel=1",
                  "-XX:-UsePerfData",
                  "-XX:+SuppressFatalErrorMessage",
                  "--enable-native-access=ALL-UNNAMED",
                  "-Djava.io.tmpdir=" + folder.path(),
                  "-cp",
                  classPath(),
                  SolverMain.class.getName())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String greeting = exchange("", START_LIMIT).orElse("its process ended");
      if (!greeting.equals(SolverMain.READY)) {
        process.destroyForcibly();
        throw new IOException(greeting);
      }
    } catch (IOException e) {
      throw new InputException(
          place,
          "prove needs the solver cvc5, which cannot be loaded on %s %s: %s"
              .formatted(
                  System.getProperty("os.name"), System.getProperty("os.arch"), e.getMessage()));
    }
  }

  /** The command line has cvc5 in a folder beside our jar, and an embedder on the class path. */
  private static String classPath() {
    Path own =
        Path.of(
            URI.create(
                SolverMain.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    String ours = own + File.pathSeparator + own.resolveSibling("cvc5").resolve("*");
    String embedders = System.getProperty("java.class.path", "");
    return embedders.isEmpty() ? ours : ours + File.pathSeparator + embedders;
  }

  /** What a script prints. Empty if the process died or was too slow, and then it is gone. */
  Optional<String> run(String script, Duration limit) {
    return exchange(script + "\n", limit);
  }

  void end() {
    process.destroyForcibly();
  }

  private Optional<String> exchange(String text, Duration limit) {
    var watchdog = new CompletableFuture<Boolean>();
    var _ =
        watchdog
            .completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(process::destroyForcibly);
    try {
      process.getOutputStream().write(text.getBytes(UTF_8));
      process.getOutputStream().flush();
      String line = process.inputReader(UTF_8).readLine();
      return watchdog.cancel(false) ? Optional.ofNullable(line) : Optional.empty();
    } catch (IOException e) {
      process.destroyForcibly();
      return Optional.empty();
    }
  }
}
