package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.lowtide.tests.Cli;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a card or its driver needs of our code, though the emulator's results do not show it. */
class HardwareTest {
  private static final String OUT = "buffer int[128] repeat 0";

  @TempDir Path folder;

  private static Path file(String name) {
    return Project.file("tests/hardware/" + name);
  }

  private static String assembly(Path file, String target) {
    return Cli.run("compile", file, "--target", target).expect(0).out();
  }

  /** What a pattern finds in a text, in order. */
  private static List<String> found(String text, String pattern) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group()).toList();
  }

  private static String tool(Object... command) throws IOException {
    OutsideTools.requireProgram(command[0].toString());
    var words = List.of(command).stream().map(Object::toString).toList();
    OutsideTools.Outcome outcome = OutsideTools.run(new ProcessBuilder(words), new byte[0]);
    assertEquals("", outcome.err());
    return outcome.out();
  }

  private Path assemble(String text) throws IOException {
    Path source = Files.writeString(folder.resolve("k.s"), text);
    Path object = folder.resolve("k.o");
    tool(
        "llvm-mc-19",
        "-triple=amdgcn-mesa-mesa3d",
        "-mcpu=tahiti",
        "-filetype=obj",
        source,
        "-o",
        object);
    return object;
  }

  /** A kernel with these instructions before its end. */
  private Path kernelOf(String instructions) throws IOException {
    String text = Files.readString(file("i_fork.s"));
    return assemble(text.replace("s_cbranch_i_fork s[2:3], 1", instructions.replace(';', '\n')));
  }

  @Test
  void theHeaderHasTheSizeOfLocalMemory() {
    assertTrue(assembly(file("lds_header.ll"), "si").contains("granulated_lds_size = 4\n"));
  }

  @ParameterizedTest
  @CsvSource({"si, lowtide, 40", "si, llc-19, 40", "r600, lowtide, 24"})
  void statsSayWhatAKernelTakes(String target, String compiler, int waves) {
    OutsideTools.requireOpenCl();
    JsonObject stats =
        Cli.run(
                "compile",
                file("lds_header.ll"),
                "--stats",
                "--json",
                "--target",
                target,
                "--compiler",
                compiler)
            .expect(0)
            .json()
            .getFirst();
    assertEquals(1024, stats.get("local_bytes").getAsInt());
    assertEquals(0, stats.get("spills").getAsInt());
    assertEquals(waves, stats.get("waves").getAsInt());
    assertTrue(stats.get("code_bytes").getAsInt() < 256, stats.toString());
  }

  @ParameterizedTest
  @CsvSource({"si, lowtide", "si, llc-19", "r600, lowtide"})
  void statsCountSpills(String target, String compiler) {
    OutsideTools.requireOpenCl();
    String line =
        Cli.run(
                "compile",
                file("r600_gprs.ll"),
                "--stats",
                "--target",
                target,
                "--compiler",
                compiler)
            .expect(0)
            .out();
    assertLinesMatch(
        List.of(
            ".*: k: .*(25[26] V|5\\d |6[012] )GPRs, [1-9]\\d+ spills; .* 4 waves on a compute unit"),
        line.lines().toList());
  }

  @Test
  void aTableNeedsNoRelocationAndIsNoKernel() throws IOException {
    Path object = folder.resolve("table.o");
    Cli.run("compile", file("r600_table.ll"), "--emit", "obj", "-o", object).expect(0);
    assertLinesMatch(
        List.of("00000000 T k", "00000100 t k.constants"),
        tool("llvm-nm-19", object).lines().toList());
    assertTrue(Cli.run("disasm", object).expect(0).out().contains("@.text+256"));
    String printed =
        Cli.run("run", object, "--arg", "buffer int[1] 0", "--arg", "int 2").expect(0).out();
    assertTrue(printed.contains(" 33"), printed);
  }

  @Test
  void anAcquireInvalidatesTheCacheAndAReleaseWaitsForStores() {
    List<String> kernels = List.of(assembly(file("acquire.ll"), "si").split("s_endpgm", -1));
    String steps = "buffer_\\w+|vmcnt\\(0\\)";
    for (int index : new int[] {0, 2}) {
      assertEquals(
          List.of("buffer_load_dword", "vmcnt(0)", "buffer_wbinvl1", "buffer_load_dword"),
          found(kernels.get(index), steps).subList(0, 4));
      assertEquals(
          List.of("buffer_store_dword", "vmcnt(0)", "buffer_store_dword"),
          found(kernels.get(index + 1), steps));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "global_fence.ll, STORE_RAW_ACK WAIT_ACK STORE_RAW",
    "mem_fence.cl, STORE_RAW_ACK WAIT_ACK STORE_RAW",
    "global_barrier.cl, STORE_RAW_ACK WAIT_ACK STORE_RAW"
  })
  void r600WaitsForItsStores(String name, String expected) {
    OutsideTools.requireOpenCl();
    assertEquals(
        List.of(expected.split(" ", -1)),
        found(assembly(file(name), "r600"), "STORE_RAW\\w*|WAIT_ACK"));
  }

  @Test
  void llcStillCompilesAMemFenceForR600() {
    OutsideTools.requireOpenCl();
    Cli.run("check", file("mem_fence.cl"), "--target=r600", "--compiler=llc-19", "--launches=2")
        .expect(0);
  }

  @Test
  void aStoreLateInALoopIsWaitedForAtItsBarrier() throws IOException {
    OutsideTools.requireOpenCl();
    Path file =
        Files.writeString(
            folder.resolve("loop.cl"),
            """
            kernel void k(global int *p, int n) {
              int id = get_local_id(0);
              for (int i = 0; i < n; i++) {
                barrier(CLK_GLOBAL_MEM_FENCE);
                if (p[id] & 1) p[id] += i; else atomic_xchg(p + id, i);
              }
            }
            """);
    assertTrue(assembly(file, "r600").contains("STORE_RAW_ACK"));
    Cli.run("check", file, "--global", 128, "--arg", OUT, "--arg", "int 4").expect(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lds_queue.ll", "r600_gprs.ll", "global_barrier.cl"})
  void ourCodeHasNoHazard(String name) {
    OutsideTools.requireOpenCl();
    String first = name.startsWith("r600") ? "buffer int[131072] repeat 1 2 3" : OUT;
    List<String> launch =
        switch (name) {
          case "lds_queue.ll" ->
              List.of(
                  "--arg",
                  "buffer int[1] NULL",
                  "--arg",
                  "buffer int[1] NULL",
                  "--arg",
                  "buffer int[1] NULL");
          case "r600_gprs.ll" -> List.of("--global", "256");
          default -> List.of("--global", "128", "--arg", OUT, "--target", "r600");
        };
    String warnings = Cli.run(List.of("run", file(name), "--arg", first), launch).expect(0).err();
    assertEquals(List.of(), found(warnings, "wait states|under way|SIMD|queue"));
  }

  /** The kernel follows pointers that no launch can give it, so it is sent straight to its end. */
  @Test
  void aReloadedPointerIsNotReadTooEarly() throws IOException {
    String text = assembly(file("spill_hazard.ll"), "si");
    String skipped =
        text.replace(
                ".end_amd_kernel_code_t",
                ".end_amd_kernel_code_t\ns_cmp_eq_u32 0, 0\ns_cbranch_scc1 end")
            + ".text\nend: s_endpgm\n";
    for (String code : List.of(skipped, skipped.replaceAll("s_nop \\d", ""))) {
      String warnings = Cli.run("run", assemble(code), "--arg", OUT).expect(0).err();
      assertEquals(code.contains("s_nop"), warnings.isEmpty(), warnings);
    }
  }

  @Test
  void llcsMissingWaitIsAWarning() {
    OutsideTools.requireOpenCl();
    List<Object> launch =
        List.of(
            file("global_barrier.cl"),
            "--target",
            "r600",
            "--compiler",
            "llc-19",
            "--global",
            128,
            "--arg",
            OUT,
            "--arg",
            OUT);
    assertTrue(Cli.run(List.of("run"), launch).expect(0).err().contains("still be under way"));
    String report = Cli.run(List.of("check"), launch).expect(0).out();
    assertTrue(report.matches("(?s).*: match\n.*warning: .*still be under way.*"), report);
  }

  @Test
  void tooManyRegistersForAGroupAreAWarning() {
    OutsideTools.requireOpenCl();
    String warnings =
        Cli.run(
                "run",
                file("r600_gprs.ll"),
                "--compiler",
                "llc-19",
                "--global",
                256,
                "--arg",
                "buffer int[131072] repeat 1")
            .expect(0)
            .err();
    assertTrue(warnings.contains("4 waves of 100 GPRs"), warnings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v_readfirstlane_b32 s2, v0                     | s_load_dword s4, s[0:1], s2  | 4
          s_mov_b32 s6, 0                                | s_buffer_load_dword s8, s[4:7], 0 | 4
          v_cmp_eq_u32 vcc, v0, v0                       | v_div_fmas_f32 v1, v0, v0, v0 | 4
          v_readfirstlane_b32 s2, v0                     | v_readlane_b32 s3, v0, s2    | 4
          v_readfirstlane_b32 s2, v0                     | v_writelane_b32 v1, 0, s2    | 4
          s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3 | s_getreg_b32 s2, hwreg(HW_REG_MODE) | 2
          s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3 | s_setreg_imm32_b32 hwreg(HW_REG_MODE, 6, 2), 3 | 1
          """)
  void tooFewWaitStatesAreAWarning(String writer, String reader, int states) throws IOException {
    for (int given = states - 1; given <= states; given++) {
      String between =
          given == 0 ? "" : given == 1 ? "s_nop 0" : "s_branch next; next: s_nop " + (given - 2);
      Path object =
          kernelOf(
              "s_cmp_eq_u32 0, 0; s_cbranch_scc1 end;"
                  + writer
                  + ";"
                  + between
                  + ";"
                  + reader
                  + "; end:");
      String warnings = Cli.run("run", object, "--arg", OUT).expect(0).err();
      assertEquals(given < states, warnings.contains("needs " + states + " wait states"), warnings);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clmul",
        "div_fixup",
        "fake_use",
        "frexp_exp_infinity",
        "interleave2",
        "lround_range",
        "objectsize_known",
        "splice_left"
      })
  void anIntrinsicMeansWhatItsSourcesSay(String name) {
    OutsideTools.requireProgram("llc-22");
    Path file = file(name + ".ll");
    for (String executor : List.of("ir", "dag", "emulator")) {
      Cli.run("test", file, "--on", executor).expect(0);
    }
    Cli.run("check", file).expect(0);
    Cli.run("check", file, "--compiler", "llc-22", "--target", "si").expect(0);
  }

  @Test
  void thoseIntrinsicsMatchOnGeneratedInputs() {
    OutsideTools.requireProgram("llc-22");
    Cli.run("check", file("intrinsics.ll")).expect(0);
    Cli.run("check", file("intrinsics.ll"), "--compiler", "llc-22", "--target", "si").expect(0);
  }

  @Test
  void disassemblyNamesEveryInstructionAndGoesOn() throws IOException {
    Path object =
        kernelOf(
            "s_cbranch_i_fork s[2:3], 1; s_cbranch_cdbgsys 0; .long 0xba000001, 0xbe823301, 0x7e0212ff, 0x12345678;"
                + ".long 0xd2e40000, 0x04120102, 0xe0d00000, 0x80000000, 0xffffffff; s_mov_b32 s5, 7");
    String text = Cli.run("disasm", object).expect(0).out();
    assertEquals(
        List.of(
            "s_cbranch_i_fork",
            "s_cbranch_cdbgsys",
            "s_getreg_regrd_b32",
            "s_mov_regrd_b32",
            "v_mov_fed_b32",
            "v_qsad_u8",
            "buffer_atomic_rsub",
            "no SI instruction",
            "s_mov_b32"),
        found(text, "\\b([sv]|buffer)_\\w+|no SI instruction").stream().limit(9).toList());
    String bytes = tool("llvm-objdump-19", "-s", "-j", ".text", object);
    assertEquals(bytes, tool("llvm-objdump-19", "-s", "-j", ".text", assemble(text)));
    assertFalse(bytes.isEmpty());
  }
}
