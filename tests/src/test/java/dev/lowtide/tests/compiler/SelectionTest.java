package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The lowerings that are no rules, since translation or instruction selection does them. Each
 * kernel in {@code tests/selection} says what its text has, and is checked against the reference.
 */
class SelectionTest {
  private static final Pattern KERNEL =
      Pattern.compile("(?m)((?:^;.*\\n)+)define amdgpu_kernel void @(\\w+)");
  private static final Pattern CLAIM = Pattern.compile("(?m)^; (has|lacks): (.*)");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Gpu.class)
  void theTextHasWhatEachKernelSays(Gpu gpu) throws IOException {
    Path file = Project.file("tests/selection/" + gpu.id() + ".ll");
    String source = Files.readString(file);
    IrModule module = Parser.parse(file.toString(), source);
    int kernels = 0;
    for (Matcher kernel = KERNEL.matcher(source); kernel.find(); kernels++) {
      String text =
          Compiler.of(gpu)
              .compile(module, List.of(module.function(kernel.group(2)).orElseThrow()))
              .assembly()
              .get();
      for (Matcher claim = CLAIM.matcher(kernel.group(1)); claim.find(); ) {
        assertEquals(
            claim.group(1).equals("has"),
            Pattern.compile(claim.group(2)).matcher(text).find(),
            kernel.group(2) + " " + claim.group() + "\n" + text);
      }
    }
    assertEquals(
        Collections.nCopies(kernels, "match"),
        Cli.run("check", file, "--target", gpu.id(), "--json").expect(0).column("verdict"));
  }

  @ParameterizedTest
  @CsvSource({"si, s_trap", "r600, HALT"})
  void aDebugTrapIsATrap(String target, String instruction) throws IOException {
    Path file = kernel("call void @llvm.debugtrap()", "declare void @llvm.debugtrap()");
    assertTrue(
        Cli.run("compile", file, "--target", target, "--emit", "asm")
            .expect(0)
            .out()
            .contains(instruction));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "%x = va_arg ptr %p, i32|",
        "call void (i32, ...) @f(i32 1, i32 2)|declare void @f(i32, ...)",
        "call void @llvm.va_start.p0(ptr %p)|declare void @llvm.va_start.p0(ptr)",
        "call void @llvm.init.trampoline(ptr %p, ptr %p, ptr %p)|declare void @llvm.init.trampoline(ptr, ptr, ptr)"
      })
  void variadicsAndTrampolinesAreUnsupported(String instruction, String declaration)
      throws IOException {
    Path file = kernel(instruction, Objects.toString(declaration, ""));
    String error = Cli.run("compile", file).expect(2).err();
    assertTrue(
        error.startsWith(file + ":2:") && error.matches("(?s).*(unsupported|not supported).*"),
        error);
  }

  private Path kernel(String instruction, String declaration) throws IOException {
    return Files.writeString(
        folder.resolve("k.ll"),
        "define amdgpu_kernel void @k(ptr %p) {\n"
            + instruction
            + "\nret void\n}\n"
            + declaration
            + "\n");
  }
}
