package dev.lowtide.tests.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.Executor;
import dev.lowtide.api.KernelFaultException;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Options;
import dev.lowtide.api.Place;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import dev.lowtide.tests.OutsideTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Errors and faults say what, where and who as fields. */
class ErrorFieldsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"SI, EMULATOR", "R600, EMULATOR", "SI, DAG", "R600, DAG", "SI, IR"})
  void aFaultHasItsKindSourceLineAndWorkItem(Target target, Executor executor) throws IOException {
    OutsideTools.requireOpenCl();
    // The name looks like a place, which would mislead anything that read the message.
    Path file =
        Files.writeString(
            folder.resolve("k.cl:9:9.cl"),
            """
            kernel void stray(global int *out) {
              int far = get_global_id(0) == 5 && get_global_id(1) == 2;
              out[far * 100 + get_global_id(1) * 8 + get_global_id(0)] = 1;
            }
            """);
    Program program =
        Program.load(file, Options.defaults().withTarget(target).withExecutor(executor));
    KernelLaunch launch =
        program.newLaunch().global("8,4").local("4,2").argument("buffer int[32] repeat 0").build();

    var fault = assertThrows(KernelFaultException.class, () -> program.run(launch));
    assertEquals("out-of-bounds", fault.kind());
    assertEquals("stray", fault.kernel());
    assertEquals(List.of(5L, 2L, 0L), fault.workItem());
    assertEquals(file.toString(), fault.place().orElseThrow().file());
    assertEquals(3, fault.place().orElseThrow().line());
    assertTrue(fault.getMessage().contains(fault.reason()), fault.reason());
    assertFalse(fault.reason().contains("stray"), fault.reason());
  }

  @Test
  void badInputHasItsPlaceAndReason() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("k.ll"), "define amdgpu_kernel void @k() {\n  jump\n  ret void\n}\n");
    var error =
        assertThrows(
            BadInputException.class, () -> Program.load(file, Options.defaults()).assembly());
    assertEquals(new Place(file.toString(), 2, 3), error.place());
    assertEquals(file + ":2:3: error: " + error.reason(), error.getMessage());
  }
}
