package dev.lowtide.reference;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.base.Gpu;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static String verdict(Snippet snippet, String word) {
    return snippet
        .observe()
        .compare(Snippet.words(Long.decode(word).intValue()))
        .getClass()
        .getSimpleName();
  }

  /** Each body defines {@code %r} of the given type; the word is what another executor stored. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Match        | 3          | i32   | %r = add i32 1, 2
          Mismatch     | 4          | i32   | %r = add i32 1, 2
          Match        | 77         | i32   | %r = add nuw i32 -1, 2
          Match        | 0x1f       | i32   | %u = and i32 undef, 15; %r = or i32 %u, 16
          Mismatch     | 0x2f       | i32   | %u = and i32 undef, 15; %r = or i32 %u, 16
          Mismatch     | 0x100      | i8    | %r = shl i8 1, 9
          Inconclusive | 5          | i32   | %r = freeze i32 poison
          Match        | 0xff800001 | float | %r = fdiv float 0.0, 0.0
          Mismatch     | 0x7f800000 | float | %r = fdiv float 0.0, 0.0
          Match        | 0xffc00000 | i32   | %n = fdiv float 0.0, 0.0; %m = fadd float %n, 1.0; %r = bitcast float %m to i32
          Mismatch     | 0          | i32   | %n = fdiv float 0.0, 0.0; %c = fcmp uno float %n, 0.0; %r = zext i1 %c to i32
          Inconclusive | 1          | i32   | %n = fdiv float 0.0, 0.0; %b = bitcast float %n to i32; %r = lshr i32 %b, 31
          Mismatch     | 0x7fc00000 | float | %r = fneg float 0x7FF8000000000000
          Match        | 9          | float | %r = fdiv nnan float 0.0, 0.0
          Mismatch     | 0x3eaaaaaa | float | %r = fdiv float 1.0, 3.0
          Match        | 0x3eaaaaa9 | float | %r = fdiv float 1.0, 3.0, !fpmath !{float 2.5}
          Mismatch     | 0x3eaaaaa7 | float | %r = fdiv float 1.0, 3.0, !fpmath !{float 2.5}
          Match        | 0x3f2aaaa9 | float | %q = fdiv float 1.0, 3.0, !fpmath !{float 2.5}; %r = fmul float %q, 2.0
          Mismatch     | 4          | i32   | %q = fdiv float 10.0, 3.0, !fpmath !{float 2.5}; %r = fptosi float %q to i32
          Match        | 2          | i32   | %q = fdiv float 9.0, 3.0, !fpmath !{float 2.5}; %r = fptosi float %q to i32
          Inconclusive | 0x3eaaa000 | float | %r = fdiv fast float 1.0, 3.0
          Match        | 0x3f576aa5 | float | %r = call float @llvm.sin.f32(float 1.0)
          Inconclusive | 0x3f570000 | float | %r = call float @llvm.sin.f32(float 1.0)
          Match        | 0x33800000 | float | %r = call float @llvm.fmuladd.f32(float 0x3FF0010000000000, float 0x3FF0010000000000, float 0xBFF0020000000000)
          Match        | 0          | float | %r = call float @llvm.fmuladd.f32(float 0x3FF0010000000000, float 0x3FF0010000000000, float 0xBFF0020000000000)
          Mismatch     | 0x34000000 | float | %r = call float @llvm.fmuladd.f32(float 0x3FF0010000000000, float 0x3FF0010000000000, float 0xBFF0020000000000)
          Mismatch     | 0          | float | %r = call float @llvm.fma.f32(float 0x3FF0010000000000, float 0x3FF0010000000000, float 0xBFF0020000000000)
          Match        | 1          | i32   | %m = call float @llvm.fmuladd.f32(float 0x3FF0010000000000, float 0x3FF0010000000000, float 0xBFF0020000000000); %c = fcmp oeq float %m, 0.0; %r = zext i1 %c to i32
          Match        | 0          | float | %r = call float @llvm.minnum.f32(float -0.0, float 0.0)
          Mismatch     | 0          | float | %r = call float @llvm.minimum.f32(float -0.0, float 0.0)
          Match        | 0x80000000 | float | %r = fadd nsz float 1.0, -1.0
          Mismatch     | 0x80000000 | float | %r = fadd float 1.0, -1.0
          Inconclusive | 0x4000     | i32   | %r = ptrtoint @@ to i32
          Mismatch     | 7          | i32   | %p = getelementptr i8, @@, i32 8; %a = ptrtoint ptr addrspace(1) %p to i32; %b = ptrtoint @@ to i32; %r = sub i32 %a, %b
          Inconclusive | 2          | i32   | %c = freeze i1 undef; br i1 %c, label %e, label %e; e: %r = add i32 1, 0
          Match        | 0xff800001 | float | %a = alloca float, addrspace(5); %n = fdiv float 0.0, 0.0; store float %n, ptr addrspace(5) %a; %r = load float, ptr addrspace(5) %a
          """)
  void judges(String verdict, String word, String type, String body) {
    assertEquals(verdict, verdict(Snippet.of(body + "; store " + type + " %r, @@"), word));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Match        | 6 | %o = atomicrmw add @@, i32 %id monotonic
          Mismatch     | 5 | %o = atomicrmw add @@, i32 %id monotonic
          Inconclusive | 1 | %o = atomicrmw xchg @@, i32 %id monotonic
          Inconclusive | 2 | %o = atomicrmw add ptr addrspace(1) @n, i32 1 monotonic; %c = icmp eq i32 %id, 0; br i1 %c, label %w, label %e; w: store i32 %o, @@; br label %e; e:
          """)
  void knowsWhenTheOrderOfAtomicsMatters(String verdict, String word, String body) {
    assertEquals(
        verdict, verdict(Snippet.of(body, "@n = addrspace(1) global i32 0", Gpu.SI, 1, 4), word));
  }

  @Test
  void flushingIsAChoiceOnSiAndTheRuleOnR600() {
    String body = "%r = fmul float 0x3810000000000000, 0.5; store float %r, @@";
    String flush = "attributes #0 = { \"denormal-fp-math-f32\"=\"preserve-sign\" }";
    assertEquals("Mismatch", verdict(Snippet.of(body), "0"));
    assertEquals("Match", verdict(Snippet.of(body, flush, Gpu.SI, 1, 1), "0x400000"));
    assertEquals("Mismatch", verdict(Snippet.of(body, "", Gpu.R600, 1, 1), "0x400000"));
  }

  @Test
  void classifiesBytesAndNamesTheFirstWrongOne() {
    ReferenceResult result =
        Snippet.of(
                """
                %n = fdiv float 0.0, 0.0
                %s = call float @llvm.sin.f32(float 1.0)
                %a = insertelement <4 x float> <float 0.0, float poison, float 0.0, float 0.0>, float %n, i32 2
                %b = insertelement <4 x float> %a, float %s, i32 3
                store <4 x float> %b, @@
                """)
            .observe();
    assertArrayEquals(
        ReferenceResult.Certainty.values(),
        IntStream.of(3, 5, 10, 15).mapToObj(at -> result.certainty(0, at)).toArray());
    assertEquals(
        new Comparison.Mismatch(0, 17, "0x00000000", "0x00000100"),
        result.compare(Snippet.words(0, 1, -1, 0, 256)));
  }
}
