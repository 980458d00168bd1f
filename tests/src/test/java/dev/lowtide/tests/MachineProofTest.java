package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.lowtide.base.Gpu;
import dev.lowtide.check.Finding;
import dev.lowtide.check.FunctionCheck;
import dev.lowtide.check.Search;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.check.inputs.Wrappers;
import dev.lowtide.check.prove.MachineProof;
import dev.lowtide.check.prove.MachineProof.Result;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.pipeline.userrules.UserRules;
import dev.lowtide.run.Build;
import dev.lowtide.run.LoadedProgram;
import dev.lowtide.run.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Right code is proved and wrong code is not. Faults meet the proof alone, with no check behind it.
 */
class MachineProofTest {
  private static final int FLIPS = Integer.getInteger("lowtide.flips", 25);
  private static final Path KERNEL = Project.file("tests/proofs/machine.ll");
  private static final Path SAXPY = Project.file("examples/saxpy.ll");
  private static final RunOptions RUN = new RunOptions(1, 1_000_000, false);

  /** A busy machine must not make a test run out of time. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final List<Object> PATIENT = List.of("--timeout", 120, "--launches", 10, "--json");

  @TempDir Path folder;

  private static Result prove(Build build, String function, Duration limit) {
    return new MachineProof(new FunctionCheck(build, function).newChecker(RUN), Pins.NONE)
        .run(limit);
  }

  private static Build withObject(String ir, Gpu gpu, Path object) {
    return Build.of(
        "k.ll",
        ir,
        gpu,
        new Settings(
            Build.OUR_COMPILER, List.of(), Settings.DEFAULT.ours(), 10, List.of(), object));
  }

  private static Build ours(String ir, Gpu gpu) {
    return Build.of("k.ll", ir, gpu, Settings.DEFAULT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lowtide", "llc-19"})
  void typicalKernelsAreProvedOnBothTargets(String compiler) {
    OutsideTools.requireProgram("llc-19");
    OutsideTools.requireOpenCl();
    var settings = new Settings(compiler, List.of(), Settings.DEFAULT.ours());
    for (Path file : List.of(SAXPY, KERNEL, Project.file("tests/proofs/typical.cl"))) {
      for (Gpu gpu : Gpu.values()) {
        Build build = new LoadedProgram(file, settings).build(gpu);
        for (IrFunction kernel : build.module().kernels()) {
          assertEquals(
              new Result.Proved(), prove(build, kernel.name(), PATIENCE), kernel + " on " + gpu);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anArrayInScratchMemoryIsProved(Gpu gpu) throws IOException {
    Build build = ours(Files.readString(Project.file("tests/proofs/stack.ll")), gpu);
    assertTrue(build.load("k").model().scratch().bytes() > 0);
    assertEquals(new Result.Proved(), prove(build, "k", PATIENCE));
  }

  @Test
  void theVerdictStatesItsAssumptions() {
    Cli proof = Cli.run("prove", SAXPY, PATIENT).expect(0);
    assertEquals(List.of("proved", "proved"), proof.column("verdict"));
    assertTrue(proof.column("detail").getFirst().contains("buffers that do not overlap"));
    assertTrue(proof.column("detail").getFirst().contains("aligned to 256 bytes"));
    Cli narrow = Cli.run("prove", SAXPY, "--global=64", "--target=si", PATIENT).expect(0);
    assertTrue(narrow.column("detail").getFirst().contains("on this one grid"), narrow.out());
  }

  @Test
  void aModuleProvesItsFunctions() throws IOException {
    try (Context context =
        Context.newBuilder("lowtide").option("engine.WarnInterpreterOnly", "false").build()) {
      var module = context.eval("lowtide", Files.readString(SAXPY));
      assertEquals(
          "proved", module.invokeMember("$prove", "saxpy").getMember("verdict").asString());
      assertEquals(1, module.invokeMember("$prove").getArraySize());
    }
  }

  @Test
  void llcsWrongQuotientIsFoundWithNoLaunchAndSaved() {
    OutsideTools.requireProgram("llc-19");
    List<Object> flags = List.of("--compiler=llc-19", "--target=si");
    Path file = Project.file("examples/llvm-bugs/udiv_of_sign_extended.ll");
    Cli proof = Cli.run("prove", file, "-o", folder, flags, PATIENT).expect(1);
    assertTrue(proof.column("detail").getFirst().contains("replays a counterexample"), proof.out());
    Cli.run("check", folder.resolve("k-si.ll"), flags).expect(1);
  }

  /** The code of a changed kernel is held to the original. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %result = add i32 %z, %item | %rare = icmp eq i32 %x, 1592639710 ; %one = zext i1 %rare to i32 ; %sum = add i32 %z, %item ; %result = add i32 %sum, %one
      %result = add i32 %z, %item | %part = and i32 %item, 127 ; %result = add i32 %z, %part
      %first = shl i32 %group, 10 | %few = and i32 %group, 3 ; %first = shl i32 %few, 10
      icmp ult i32 %i, %n         | icmp ule i32 %i, %n
      %next, 3                    | %next, 4
      store i8 %low               | %old = load i32, ptr addrspace(1) %to ; %kept = and i32 %old, 0 ; %new = or i32 %kept, %x ; store i32 %new
      store i8 %low,              | %old = load i8,
      """)
  void codeOfAnotherKernelIsRefuted(String right, String wrong) throws IOException {
    String ir = Files.readString(KERNEL);
    for (Gpu gpu : Gpu.values()) {
      Path object =
          Files.write(folder.resolve("k.o"), ours(changed(ir, right, wrong), gpu).object());
      Result result = prove(withObject(ir, gpu, object), "k", PATIENCE);
      assertInstanceOf(Result.Refuted.class, result, gpu + ": " + result);
    }
  }

  private static String changed(String text, String pattern, String lines) {
    String other = text.replaceFirst(pattern, lines.replace(';', '\n'));
    assertNotEquals(text, other);
    return other;
  }

  /**
   * Each is right in some launches: with one work-item, with whole waves, or with zeros for junk.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      s_and_saveexec_b64 .*                 | s_cbranch_vccnz 1 ; s_endpgm
      s_and_saveexec_b64 .*                 | s_mov_b64 s[14:15], exec ; $0 ; s_cbranch_execz 1 ; s_mov_b64 exec, s[14:15]
      v_cmp_\\w+_i32                        | s_mov_b64 exec, -1 ; $0
      v_cmp_\\w+_i32                        | s_mov_b32 exec_hi, 0 ; $0
      buffer_store_dword (v\\d+)            | v_readfirstlane_b32 vcc_lo, $1 ; v_mov_b32 $1, vcc_lo ; $0
      buffer_store_dword (v\\d+)            | v_readlane_b32 vcc_lo, $1, 0 ; v_mov_b32 $1, vcc_lo ; $0
      buffer_store_dword (v\\d+)            | v_or_b32 $1, m0, $1 ; $0
      buffer_store_dword (v\\d+)            | s_bitcmp1_b32 exec_hi, 9 ; s_cbranch_scc0 1 ; s_endpgm ; $0
      buffer_store_dword v\\d+(.*)          | $0 ; s_waitcnt 0 ; buffer_load_dword v0$1 offset:4
      """)
  void codeThatReliesOnOtherLanesOrOnLuckIsNotProved(String pattern, String wrong)
      throws IOException {
    OutsideTools.requireProgram("llvm-mc-19");
    String ir = Files.readString(SAXPY);
    String right = ours(ir, Gpu.SI).assembly();
    Path file = Files.writeString(folder.resolve("k.s"), changed(right, pattern, wrong));
    Result result = prove(withObject(ir, Gpu.SI, file), "saxpy", PATIENCE);
    assertTrue(
        result instanceof Result.Refuted || result.toString().contains("the solver finds"),
        result.toString());
  }

  /** Each would be right if no other work-item wrote the buffer. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        // Another work-item's element, before and after the stores.
        "%a = load volatile i32, ptr addrspace(1) %out ; store volatile i32 %x, ptr addrspace(1) %own ; %b = load volatile i32, ptr addrspace(1) %out",
        // An element that all work-items store the same value to, used as a variable.
        "%a = add i32 %item, 0 ; store volatile i32 %a, ptr addrspace(1) %all ; %b = load volatile i32, ptr addrspace(1) %all"
      })
  void codeThatCountsOnBytesWhichOthersWriteIsNotProved(String detour) throws IOException {
    String ir =
"""
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %all = getelementptr i32, ptr addrspace(1) %out, i32 1024
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %item
  %change = add i32 0, 0
  %y = add i32 %x, %change
  store i32 %y, ptr addrspace(1) %own
  store i32 %x, ptr addrspace(1) %all
  ret void
}
""";
    String wrong = changed(ir, "%change = .*", detour + " ; %change = xor i32 %a, %b");
    for (Gpu gpu : Gpu.values()) {
      assertEquals(new Result.Proved(), prove(ours(ir, gpu), "k", PATIENCE));
      Path object = Files.write(folder.resolve("k.o"), ours(wrong, gpu).object());
      Result result = prove(withObject(ir, gpu, object), "k", PATIENCE);
      assertTrue(
          result instanceof Result.Refuted || result.toString().contains("the solver finds"),
          gpu + ": " + result);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLoopOfAnyLengthIsRefutedInItsFirstTripsAndNeverProvedByThem(Gpu gpu) throws IOException {
    String ir = changed(Files.readString(KERNEL), "%next, 3", "%next, %mode");
    String fault =
        "%rare = icmp eq i32 %y, 159263971 ; %then = icmp eq i32 %trip, TRIP ; %both = and i1 %rare, %then ; %one = zext i1 %both to i32 ; %plainly = lshr i32 %y, 3 ; %shifted = add i32 %plainly, %one";
    Path object = folder.resolve("k.o");
    Files.write(
        object, ours(changed(ir, "%shifted = .*", fault.replace("TRIP", "1")), gpu).object());
    assertInstanceOf(Result.Refuted.class, prove(withObject(ir, gpu, object), "k", PATIENCE));
    Files.write(
        object, ours(changed(ir, "%shifted = .*", fault.replace("TRIP", "99")), gpu).object());
    assertEquals(
        new Result.Open("the loop at %loop in @k may take more than 64 trips"),
        prove(withObject(ir, gpu, object), "k", PATIENCE));
  }

  @Test
  void noWrongRuleIsProved() throws IOException {
    var compiler =
        Compiler.of(Gpu.SI)
            .with(UserRules.load(List.of(Project.file("tests/wrong-rules/WrongRules.java"))));
    Build build =
        Build.of(
            "wrong.ll",
            Files.readString(Project.file("tests/proofs/wrong.ll")),
            Gpu.SI,
            new Settings(Build.OUR_COMPILER, List.of(), _ -> compiler));
    for (IrFunction function : Wrappers.roots(build.module())) {
      assertNotEquals(
          new Result.Proved(),
          prove(build, function.name(), Duration.ofSeconds(2)),
          function.name());
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatIsProvedAfterAFlippedBitAlsoPassesACheck(Gpu gpu) throws IOException {
    String ir = Files.readString(KERNEL);
    Build right = ours(ir, gpu);
    byte[] object = right.object();
    byte[] text =
        right.load("k").model().sections().stream()
            .filter(KernelModel.Section::holdsKernel)
            .findFirst()
            .orElseThrow()
            .bytes();
    int end =
        new String(object, StandardCharsets.ISO_8859_1)
                .indexOf(new String(text, StandardCharsets.ISO_8859_1))
            + text.length;
    int header = gpu == Gpu.SI ? 256 : 0;
    var random = new Random(1);
    Map<Class<?>, Integer> results = new HashMap<>();
    for (int flip = 0; flip < FLIPS; flip++) {
      byte[] wrong = object.clone();
      int bit = random.nextInt(8 * (text.length - header));
      wrong[end - 1 - bit / 8] ^= (byte) (1 << (bit % 8));
      Build build = withObject(ir, gpu, Files.write(folder.resolve("k.o"), wrong));
      Result result = prove(build, "k", Duration.ofSeconds(2));
      results.merge(result.getClass(), 1, Integer::sum);
      if (result instanceof Result.Proved) {
        var check = new FunctionCheck(build, "k");
        Finding finding = check.run(check.newChecker(RUN), Search.DEFAULT).finding();
        assertEquals(
            Finding.Verdict.MATCH, finding.verdict(), "bit " + bit + ": " + finding.detail());
      }
    }

    assertTrue(
        results.containsKey(Result.Proved.class) && results.containsKey(Result.Refuted.class),
        results.toString());
  }

  @Test
  void flagsNarrowTheProof() throws IOException {
    String ir = Files.readString(KERNEL);
    Path object =
        Files.write(
            folder.resolve("k.o"), ours(changed(ir, "%z, %item", "%z, 0"), Gpu.SI).object());
    List<Object> command = List.of("prove", KERNEL, "--object", object, "--timeout=120", "--json");
    Cli.run(command).expect(1);
    Cli.run(command, "--local=2").expect(1);
    Cli alone = Cli.run(command, "--local=1").expect(0);
    assertTrue(alone.column("detail").getFirst().contains("that the flags leave open"));
    Cli.run(command, "--arg=auto", "--arg=auto", "--arg=auto", "--arg=int 0").expect(0);
    Cli.run(command, "--global=8", "--arg=auto", "--arg=auto", "--arg=auto", "--arg=int 5")
        .expect(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %next, 3     | %next, %mode | the loop at %loop in @k may take more than 64 trips
      store i8 .*  | fence seq_cst | there is no term for atomics
      %x = load .* | %x = load i32, ptr addrspace(1) %from ; call void @llvm.amdgcn.s.barrier() | there is no term for barriers
      """)
  void whatIsOutOfReachIsInconclusiveWithItsCause(String right, String other, String cause)
      throws IOException {
    String ir = changed(Files.readString(KERNEL), right, other);
    Path file = Files.writeString(folder.resolve("k.ll"), ir);
    Path object = Files.write(folder.resolve("k.o"), ours(ir, Gpu.SI).object());
    JsonObject line =
        Cli.run("prove", file, "--object", object, PATIENT).expect(4).json().getFirst();
    assertTrue(line.get("detail").getAsString().contains(cause), line.toString());
  }

  @Test
  void aLoopIsProvedOnceItsBoundIsGiven() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("k.ll"), changed(Files.readString(KERNEL), "%next, 3", "%next, %mode"));
    Cli.run("prove", file, "--arg=auto", "--arg=auto", "--arg=auto", "--arg=int 20", PATIENT)
        .expect(0);
  }

  @Test
  void aNarrowDivisionThroughTheReciprocalIsProvedCaseByCase() {
    String ir =
"""
define amdgpu_kernel void @k(ptr addrspace(1) %out, i8 %x, i8 %y) {
  %few = ashr i8 %y, 4
  %quotient = sdiv i8 %x, %few
  store i8 %quotient, ptr addrspace(1) %out
  ret void
}
""";
    assertTrue(ours(ir, Gpu.SI).assembly().contains("v_rcp"));
    assertEquals(new Result.Proved(), prove(ours(ir, Gpu.SI), "k", PATIENCE));
  }

  @Test
  void aKernelThatIsNeverDefinedIsNotCalledProved() throws IOException {
    Path file =
        Files.writeString(folder.resolve("k.ll"), "define amdgpu_kernel void @k() { unreachable }");
    assertTrue(Cli.run("prove", file, PATIENT).expect(4).out().contains("but none was found"));
  }
}
