package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A verdict claims no more than was compared, and says how much that was. */
class VerdictsTest {
  private static final Path GROSS = Project.file("tests/verdicts/Gross.java");
  private static final Path SAXPY = Project.file("examples/saxpy.ll");

  @TempDir Path folder;

  private static Path kept(String name) {
    OutsideTools.requireOpenCl();
    return Project.file("tests/verdicts/" + name + ".cl");
  }

  private Path kernel(String parameters, String body) throws IOException {
    return Files.writeString(
        folder.resolve("k.ll"),
        "define amdgpu_kernel void @k(ptr addrspace(1) %out"
            + parameters
            + ") {\n"
            + body
            + "  ret void\n}\n");
  }

  private Path openCl(String source) throws IOException {
    OutsideTools.requireOpenCl();
    return Files.writeString(folder.resolve("k.cl"), source);
  }

  private Path rule(String op, String result) throws IOException {
    return Files.writeString(
        folder.resolve("Planted.java"),
        """
        import dev.lowtide.rules.*;
        class Planted {
          @Lowering(name = "planted", on = Op.%s, identity = "wrong")
          static Term rule(Term t) { Term x = t.operand(0), y = t.operand(1); return %s; }
        }
        """
            .formatted(op, result));
  }

  private static JsonObject check(int status, Object... arguments) {
    return Cli.run("check", List.of(arguments), "--json", "--target", "si")
        .expect(status)
        .json()
        .getFirst();
  }

  private static void assertSays(String text, JsonObject verdict, String member) {
    assertTrue(verdict.get(member).toString().contains(text), verdict.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "assumed_size, 0, match",
    "far_off, 0, match",
    "index_from_pow, 0, match",
    "racy_total, 3, undefined"
  })
  void ourOwnCodeGetsItsVerdict(String name, int status, String verdict) {
    Cli result = Cli.run("check", kept(name), "--json").expect(status);
    assertEquals(List.of(verdict, verdict), result.column("verdict"));
  }

  @ParameterizedTest
  @CsvSource({"behind_a_constant, gross.mul", "multiply_add, gross.fma"})
  void aGrossRuleIsReachedAndNamed(String name, String rule) {
    Cli result = Cli.run("check", kept(name), "--json", "--rules", GROSS).expect(1);
    assertEquals(List.of(rule, rule), result.column("rule"));
  }

  @Test
  void anErrorBoundOutlivesTheLibrarysBitTricks() {
    List<Object> words = List.of("check", kept("far_off"), "--arg", "buffer float[3] 0 3 2");
    Cli.run(words).expect(0);
    Cli wrong = Cli.run(words, "--json", "--rules", GROSS).expect(1);
    assertEquals(List.of("mismatch", "mismatch"), wrong.column("verdict"));
    assertSays("13.44", wrong.json().getFirst(), "detail");
  }

  @Test
  void aToleranceDecidesWhereTheIrHasNoBound() throws IOException {
    Path file =
        kernel(
            ", float %x, float %y",
            "%p = fmul reassoc float %x, %y\nstore float %p, ptr addrspace(1) %out\n");
    // 2 + 2.000002 is 4 ulps below 2 * 2.000002, which is 4 + 2^-18.
    List<Object> words =
        List.of(
            file,
            "--rules",
            GROSS,
            "--arg=buffer float[1] 0",
            "--arg=float 2",
            "--arg=float 0x1.00001p1");
    check(4, words.toArray());
    Cli.run("check", words, "--tolerance", 4).expect(0);
    Cli.run("check", words, "--tolerance", 3).expect(1);
  }

  @Test
  void oneTargetsRefusalLeavesTheOtherItsVerdict() {
    Cli result = Cli.run("check", kept("double_only_on_si"), "--json").expect(2);
    assertEquals(List.of("si"), result.column("target"));
    assertEquals(List.of("match"), result.column("verdict"));
    assertTrue(result.err().matches("(?s).*cl_khr_fp64.*no verdict for r600.*"), result.err());
  }

  @Test
  void itCountsBytesAndNamesWhatNeverRanOrFired() throws IOException {
    Path file =
        kernel(
            ", i32 %x",
            """
              %rare = icmp eq i32 %x, 5
              br i1 %rare, label %then, label %end
            then:
              store i32 1, ptr addrspace(1) %out
              br label %end
            end:
              store i16 2, ptr addrspace(1) %out
            """);
    List<Object> words =
        List.of(file, "--rules", GROSS, "--arg=buffer int[8] repeat 0", "--arg=int 4");
    JsonObject verdict = check(0, words.toArray());
    assertEquals(1, verdict.get("launches").getAsInt());
    assertEquals("{}", verdict.get("dropped").toString());
    assertEquals(2, verdict.get("bytes").getAsInt());
    assertEquals(4.0 / 6, verdict.get("coverage").getAsDouble());
    assertEquals(
        "[\"%s:5\",\"%s:6\"]".formatted(file, file), verdict.get("lines_not_run").toString());
    assertEquals("[\"gross.fma\",\"gross.mul\"]", verdict.get("rules_not_fired").toString());
    String text = Cli.run("check", words).expect(0).out();
    assertTrue(
        text.contains("66% of the IR ran\n  code that never ran is at " + file + ":5, 6\n"), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "store i32 poison, ptr addrspace(1) %out\n",
        "store i32 undef, ptr addrspace(1) %out\n"
      })
  void nothingDefinedIsNoMatch(String body) throws IOException {
    Path file = kernel("", body);
    assertSays("nothing was compared", check(4, file), "detail");
    assertSays("nothing was compared", check(4, file, "--arg=buffer int[1] 0"), "detail");
  }

  @Test
  void aStoreThatOnlyFaultyLaunchesReachIsUndefined() throws IOException {
    Path file =
        kernel(
            ", i32 %x",
            """
              store i32 1, ptr addrspace(1) %out
              %rare = icmp eq i32 %x, 123456
              br i1 %rare, label %then, label %end
            then:
              %before = getelementptr i32, ptr addrspace(1) %out, i32 -1
              store i32 1, ptr addrspace(1) %before
              br label %end
            end:
            """);
    JsonObject verdict = check(3, file);
    assertSays("k.ll:7:3 is reached only by launches that are at fault", verdict, "detail");
    assertSays("out-of-bounds", verdict, "dropped");
  }

  @Test
  void constantsAreFoundThroughArithmeticAndTogether() throws IOException {
    Path file =
        openCl(
            """
            kernel void k(global int *v, int a, uint b, float c) {
              int i = get_global_id(0);
              if (a >= 70000 && a < 70003 && b / 1000 == 77 && c == 2.75f) v[i] += 1;
            }
            """);
    for (int seed = 0; seed < 4; seed++) {
      assertEquals(1, check(0, file, "--seed", seed).get("coverage").getAsDouble());
    }
  }

  @Test
  void aConstantThatOnlyARuleComparesWithIsTried() throws IOException {
    Path file =
        kernel(", i32 %x, i32 %y", "%q = udiv i32 %x, %y\nstore i32 %q, ptr addrspace(1) %out\n");
    Path rule =
        rule(
            "UDIV",
            "x.op() == Op.SELECT ? null : x.apply(Op.EQ, x.constant(987654321)).apply(Op.SELECT, x.constant(0), x).apply(Op.UDIV, y)");
    assertEquals("planted", check(1, file, "--rules", rule).get("rule").getAsString());
  }

  @Test
  void aLocalArrayGivesTheSizeOfTheGroup() throws IOException {
    Path file =
        openCl(
            """
            kernel void k(global int *v) {
              local int row[200];
              int i = get_local_id(0);
              row[i] = v[get_global_id(0)];
              barrier(CLK_LOCAL_MEM_FENCE);
              v[get_global_id(0)] = row[199 - i];
            }
            """);
    assertTrue(check(0, file).get("launches").getAsInt() >= 32);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          define i8 @f(i8 %x, i8 %y) { %r = udiv i8 %x, 3  %s = add i8 %r, %y  ret i8 %s } | 65536
          define i4 @f(i4 %x, i4 %y) { %r = udiv i4 %x, %y  ret i4 %r } | 256
          define amdgpu_kernel void @f(ptr addrspace(1) %p, i8 %x) { store i8 %x, ptr addrspace(1) %p  ret void } | 256
          """)
  void fewBitsAreTriedInFull(String function, int inputs) throws IOException {
    JsonObject verdict = check(0, Files.writeString(folder.resolve("f.ll"), function));
    assertSays("all " + inputs + " inputs were tried", verdict, "notes");
  }

  @Test
  void oneWrongInputOfSixteenBitsIsFound() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("f.ll"),
            "define i16 @f(i16 %x) {\n%r = xor i16 %x, 21\nret i16 %r\n}\n");
    // The product is 4321 for one x alone, and no constant is that x.
    Path rule =
        rule(
            "XOR",
            "x.apply(Op.MUL, x.constant(12345)).apply(Op.AND, x.constant(65535)).apply(Op.EQ, x.constant(4321))"
                + ".apply(Op.SELECT, y, x.apply(Op.OR, y).apply(Op.SUB, x.apply(Op.AND, y)))");
    assertEquals("planted", check(1, file, "--rules", rule).get("rule").getAsString());
  }

  @Test
  void whatIsPinnedStaysAndTheRestIsGenerated() throws IOException {
    Path file = Files.writeString(folder.resolve("saxpy.ll"), Files.readString(SAXPY));
    JsonObject verdict =
        check(
            0,
            file,
            "--global=8",
            "--arg=auto",
            "--arg=auto",
            "--arg=auto",
            "--arg=int 3",
            "--launches=5");
    assertEquals(5, verdict.get("launches").getAsInt());
    assertEquals(5 * 3 * Float.BYTES, verdict.get("bytes").getAsInt());
    assertSays("in groups of 5", check(1, file, "--local=5", "--rules", GROSS), "detail");
    assertTrue(Cli.run("run", file, "--arg=auto").expect(2).err().contains("lacks argument 0"));
  }

  @Test
  void theBudgetEndsTheSearchAndSaysSo() {
    JsonObject verdict = check(0, SAXPY, "--arg=auto", "--launches=2000000000", "--seconds=1");
    assertSays("ran out", verdict, "notes");
  }

  @Test
  void codeThatDoesNotEndIsAMismatch() throws IOException {
    Path file =
        kernel(
            ", i32 %x",
            """
              br label %loop
            loop:
              %left = phi i32 [ %x, %0 ], [ %half, %loop ]
              store volatile i32 %left, ptr addrspace(1) %out
              %half = lshr i32 %left, 1
              %more = icmp ne i32 %half, 0
              br i1 %more, label %loop, label %end
            end:
            """);
    JsonObject verdict =
        check(1, file, "--rules", rule("LSHR", "x"), "--arg=buffer int[1] 0", "--arg=int 9");
    assertEquals("planted", verdict.get("rule").getAsString());
    assertSays("in the IR, every work-item ends within", verdict, "detail");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          preserve-sign,dynamic | 0
          dynamic,preserve-sign | 0
          preserve-sign,ieee | 0
          ieee,preserve-sign | 0
          positive-zero | 2
          """)
  void aDenormalModeIsHonouredOrRefused(String mode, int status) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("f.ll"),
            """
            define float @f(float %a, float %b, float %c) "denormal-fp-math-f32"="MODE" {
              %product = fmul float %a, %b
              %sum = fadd float %product, %c
              ret float %sum
            }
            """
                .replace("MODE", mode));
    String errors = Cli.run("check", file, "--target", "si").expect(status).err();
    assertEquals(status == 2, errors.contains("the denormal mode positive-zero"), errors);
  }

  /** The inputs are the smallest denormal and 1, and then the smallest normal number and a half. */
  @ParameterizedTest
  @CsvSource({
    "half, ushort, 0x3c00, 0x400, 0x3800, 0x200",
    "float, uint, 0x3f800000, 0x800000, 0x3f000000, 0x400000"
  })
  void flushingInputsLeavesResults(
      String type, String bits, String one, String normal, String half, String denormal)
      throws IOException {
    String text =
        """
      ; /*!
      ; [config]
      ; [test]
      ; kernel_name: k
      ; arg_in: 0 buffer %2$s[4] 1 %4$s %3$s %5$s
      ; arg_out: 0 buffer %2$s[4] 0 %6$s %3$s %5$s
      ; !*/
      define <2 x %1$s> @product(<2 x %1$s> %%x, <2 x %1$s> %%y) {
        %%r = fmul <2 x %1$s> %%x, %%y
        ret <2 x %1$s> %%r
      }
      define amdgpu_kernel void @k(ptr addrspace(1) %%p) "denormal-fp-math"="ieee,preserve-sign" {
        %%q = getelementptr <2 x %1$s>, ptr addrspace(1) %%p, i32 1
        %%x = load <2 x %1$s>, ptr addrspace(1) %%p
        %%y = load <2 x %1$s>, ptr addrspace(1) %%q
        %%r = call <2 x %1$s> @product(<2 x %1$s> %%x, <2 x %1$s> %%y)
        store <2 x %1$s> %%r, ptr addrspace(1) %%p
        ret void
      }
      """
            .formatted(type, bits, one, normal, half, denormal);
    Path file = Files.writeString(folder.resolve("k.ll"), text);
    for (String executor : List.of("ir", "dag", "emulator")) {
      Cli.run("test", file, "--target=si", "--on", executor).expect(0);
    }
  }

  @Test
  void progressIsALineWhenNobodyWatches() {
    Path file = Project.file("tests/unlaunched/functions.ll");
    System.setProperty("lowtide.progress.seconds", "0");
    try {
      Cli result = Cli.run("check", file, "--target=si", "--launches=1", "--json");
      int checks = result.json().size();
      assertTrue(result.err().contains(checks + "/" + checks + " checks of " + file), result.err());
      assertTrue(result.err().contains("1/1 files") && !result.err().contains("\r"), result.err());
    } finally {
      System.clearProperty("lowtide.progress.seconds");
    }
  }

  @Test
  void launchesAreFoundForKernelsThatTrustTheirHost() {
    OutsideTools.requireOpenCl();
    Cli result =
        Cli.run(
                "check",
                Project.file("tests/verdicts/trusting.cl"),
                "--target=si",
                "--launches=60",
                "--seconds=600",
                "--json")
            .expect(0);
    assertEquals(List.of("match", "match", "match"), result.column("verdict"));
    assertTrue(
        result.json().getFirst().get("notes").toString().contains("data race"), result.out());
  }

  @Test
  void reducingKeepsTheTolerance() throws IOException {
    String text =
        """
      define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %other, float %x) {
        store i32 7, ptr addrspace(1) %other
        %e = call float @llvm.exp2.f32(float %x)
        %r = fmul float %e, %x
        store float %r, ptr addrspace(1) %out
        ret void
      }
      """;
    Path file = Files.writeString(folder.resolve("k.ll"), text);
    List<Object> flags =
        List.of(
            "--target=si", "--tolerance=100", "--rules", Project.file("tests/verdicts/Gross.java"));
    String small = Cli.run("reduce", file, flags).expect(0).out();
    assertTrue(small.contains("gross.mul") && !small.contains("%other"), small);
  }
}
