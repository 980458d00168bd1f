package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * In a JVM with Graal, the emulator's nodes compile without a bailout, stay compiled, and give the
 * interpreter's results.
 */
class GraalTest {
  private static final Pattern TRUFFLE_JAR =
      Pattern.compile(
          "(truffle-(api|runtime|compiler)|polyglot|collections|nativeimage|word|jniutils)(-[\\d.]+)?\\.jar");

  private static final String EACH_ROUND = "v_xor_b32 v12, v12, v8; v_add_i32 v2, vcc, v2, v12";

  @Test
  void aLaneAtATime(@TempDir Path folder) throws IOException {
    Path si =
        Files.write(folder.resolve("si.o"), SiAssembly.kernels(List.of(RandomSiKernels.body(1))));
    Path r600 =
        Files.write(
            folder.resolve("r600.o"),
            Llvm.llc(Project.file("tests/src/test/resources/emulator/mixed.cl"), Gpu.R600, "obj"));
    assertCompiles(false, si, r600);
  }

  @Test
  void aVectorAtATime(@TempDir Path folder) throws IOException {
    assertCompiles(
        true, Files.write(folder.resolve("si.o"), SiAssembly.kernels(List.of(everyComputation()))));
  }

  /** Each object has one kernel. */
  private static void assertCompiles(boolean withVectors, Path... objects) {
    OutsideTools.Outcome outcome =
        OutsideTools.run(new ProcessBuilder(javaWithGraal(withVectors, objects)), new byte[0]);
    assertEquals(0, outcome.status(), outcome.err());
    assertTrue(outcome.out().contains("GraalVM"), outcome.out());
    assertFalse(
        outcome.err().contains("opt failed") || outcome.err().contains("perf warn"), outcome.err());
    List<String> logs = Stream.of(outcome.err().split(GraalRun.START, -1)).skip(1).toList();
    assertEquals(objects.length, logs.size(), outcome.err());
    for (String log : logs) {
      int lastRun = log.indexOf(GraalRun.LAST_RUN);
      assertTrue(log.substring(0, lastRun).contains("opt done"), log);
      assertFalse(log.substring(lastRun).contains("opt "), log);
    }
  }

  /**
   * Each vector instruction once, and a comparison of each type, on operands that depend on all
   * results so far.
   */
  private static String everyComputation() {
    Set<Computation> seen = new HashSet<>();
    StringBuilder code = new StringBuilder("v_mov_b32 v21, 0; v_lshlrev_b32 v20, 2, v0\n");
    // Shifts by constants, one after another, have tripped Graal's vector code.
    for (String shift : List.of("v_lshrrev_b32", "v_ashrrev_i32", "v_lshlrev_b32")) {
      code.append(
          shift
              + " v8, 17, v2;"
              + shift
              + " v8, 9, v8;"
              + EACH_ROUND
              + ";"
              + shift
              + " v8, 9, v8;"
              + EACH_ROUND
              + "\n");
    }
    for (Instruction sample : SiSamples.everyOpcode()) {
      if (sample.opcode() instanceof VectorOpcode opcode
          && (!opcode.operation().compares() || opcode.name().matches("V_CMP_(LE|CLASS)_.*"))
          && seen.add(opcode.operation().value())) {
        code.append(SiSamples.text(sample))
            .append(';')
            .append(opcode.operation().compares() ? "v_cndmask_b32 v8, v3, v4, vcc;" : "")
            .append(EACH_ROUND)
            .append('\n');
      }
    }
    return code.append(
            "s_load_dwordx2 s[8:9], s[4:5], 0; s_waitcnt 0; buffer_store_dword v2, v[20:21], s[8:11], 0 addr64")
        .toString();
  }

  private static List<String> javaWithGraal(boolean withVectors, Path... objects) {
    Map<Boolean, List<String>> isModule =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .collect(
                Collectors.partitioningBy(
                    entry -> TRUFFLE_JAR.matcher(new File(entry).getName()).matches()));
    Optional<String> compiler =
        isModule.get(false).stream()
            .filter(entry -> new File(entry).getName().matches("compiler(-[\\d.]+)?\\.jar"))
            .findFirst();
    OutsideTools.require(compiler.isPresent(), "the Graal compiler's jar");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:+EnableJVMCI",
                "-XX:+UseParallelGC",
                "-XX:TieredStopAtLevel=1",
                "--upgrade-module-path",
                compiler.orElseThrow(),
                "-p",
                String.join(File.pathSeparator, isModule.get(true)),
                "--add-modules",
                "ALL-MODULE-PATH",
                "--enable-native-access=org.graalvm.truffle",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                isModule.get(false).stream()
                    .filter(entry -> !entry.equals(compiler.orElseThrow()))
                    .collect(Collectors.joining(File.pathSeparator))));
    Stream.of(
            "engine.AllowExperimentalOptions=true",
            "engine.CompilationFailureAction=Throw",
            "engine.BackgroundCompilation=false",
            "engine.MultiTier=false",
            "engine.TraceCompilation=true")
        .forEach(option -> command.add("-Dpolyglot." + option));
    // Calls into the Vector API outlast partial evaluation by design; GraalRun sees from the
    // allocations whether they went later.
    command.addAll(
        withVectors
            ? List.of(
                "--add-modules=jdk.incubator.vector",
                "-Djdk.graal.MethodInlineBailoutLimit=0",
                "-Djdk.graal.MaximumDesiredSize=1000000")
            : List.of("-Dpolyglot.compiler.TracePerformanceWarnings=call"));
    command.add(GraalRun.class.getName());
    Stream.of(objects).forEach(object -> command.add(object.toString()));
    return command;
  }
}
