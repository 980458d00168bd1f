package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.launcher.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command that is no longer wanted ends, and leaves nothing behind. */
@Timeout(300)
class StoppingTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String FOREVER = Long.toString(Long.MAX_VALUE / 2);

  private static final String ENDLESS =
      """
      ; /*!
      ; [config]
      ; [test]
      ; arg_out: 0 buffer int[1] 7
      ; !*/
      define amdgpu_kernel void @k(ptr addrspace(1) %out) {
        br label %loop
      loop:
        store volatile i32 7, ptr addrspace(1) %out
        br label %loop
      }
      """;

  @TempDir Path folder;
  @TempDir Path temporaries;

  private ProcessBuilder lowtide(Object... arguments) {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:-UsePerfData",
            "-Djava.io.tmpdir=" + temporaries,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
    return builder;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEndlessTraceEndsWithItsReader(boolean json) throws Exception {
    Path file = Files.writeString(folder.resolve("k.ll"), ENDLESS);
    Process process =
        lowtide("run", file, "--trace", "--max-steps", FOREVER, "--json=" + json).start();
    try {
      try (BufferedReader trace = json ? process.errorReader() : process.inputReader()) {
        assertNotNull(trace.readLine());
      }
      assertTrue(process.waitFor(PATIENCE));
      assertEquals(2, process.exitValue());
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void aBatchEndsWithItsReader() throws Exception {
    Path endless = Files.writeString(folder.resolve("k.ll"), ENDLESS);
    Path first = Project.file("examples/saxpy.ll");
    Process process = lowtide("test", "-v", first, endless, "--max-steps", FOREVER).start();
    try {
      process.getInputStream().close();
      assertTrue(process.waitFor(PATIENCE));
      assertEquals(2, process.exitValue());
    } finally {
      process.destroyForcibly();
    }
  }

  /** The JVM treats Ctrl-C as it does SIGTERM. */
  @Test
  void aSignalStopsTheToolAndRemovesItsFolder() throws Exception {
    Path started = folder.resolve("started");
    Path tool = folder.resolve("slow-llc");
    Files.writeString(
        tool,
        """
        #!/bin/sh
        case "$*" in *--version*) echo 'LLVM version 19.1.7'; exit;; esac
        : >"${0%/*}/started"
        exec sleep 100
        """);
    assertTrue(tool.toFile().setExecutable(true));
    Process process =
        lowtide("compile", Project.file("examples/saxpy.ll"), "--compiler", tool)
            .redirectError(folder.resolve("errors").toFile())
            .start();
    List<ProcessHandle> tools = List.of();
    try {
      while (!Files.exists(started) && process.isAlive()) {
        Thread.sleep(20);
      }
      tools = process.descendants().toList();
      assertFalse(tools.isEmpty());
      assertEquals(1, leftovers());
      process.destroy();
      assertTrue(process.waitFor(PATIENCE));
      assertTrue(tools.stream().noneMatch(ProcessHandle::isAlive));
      assertEquals(0, leftovers());
      String errors = Files.readString(folder.resolve("errors"));
      assertFalse(errors.contains("error"), errors);
    } finally {
      process.destroyForcibly();
      tools.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private long leftovers() throws IOException {
    try (Stream<Path> files = Files.list(temporaries)) {
      return files.count();
    }
  }
}
