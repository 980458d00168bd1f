package dev.lowtide.tests.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.OutsideTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Built-in functions are defined for every argument, although libclc's IR for them is not. */
class ExtremeArgumentsTest {
  private static final List<String> REALS =
      List.of("0", "-1.5", "200", "-1e10", "2e14", "1e18", "3e38", "-3e38", "inf", "-inf", "nan");

  @TempDir Path folder;

  @BeforeAll
  static void requireTools() {
    OutsideTools.requireOpenCl();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      float  | cosh(x) + sinh(x) + exp10(x) + expm1(x) + half_exp10(x)
      float  | pow(x, y) + powr(x, y) + pown(x, INT_MAX) + rootn(x, 0) + half_powr(x, y)
      double | exp(x) + exp2(x) + erf(x) + erfc(x) + cosh(x) + sinh(x) + tanh(x) + tgamma(x)
      double | sin(x) + cos(x) + tan(x)
      """)
  void floats(String type, String expression) throws IOException {
    requireAllDefined(type, expression, REALS, type.equals("float") ? 4 : 8);
  }

  @Test
  void integers() throws IOException {
    requireAllDefined(
        "int",
        "abs(x) ^ mad_sat(x, y, x) ^ mad_hi(x, y, x) ^ mul24(x, y) ^ mad24(x, y, x)",
        List.of("-2147483648", "2147483647", "8388607", "-1"),
        4);
    requireAllDefined(
        "long",
        "abs(x) ^ mad_sat(x, y, x) ^ mul_hi(x, y)",
        List.of("-9223372036854775808", "9223372036854775807", "4294967295", "-1"),
        8);
  }

  /** Such arguments reach the end of the table of digits that has been lengthened. */
  @ParameterizedTest
  @ValueSource(doubles = {0x1.3p47, 0x1.7p52, 0x1.1p63, 0x1.9p90})
  void aLargeSineIsStillRight(double x) throws IOException {
    String source =
        """
        /*!
        [config]
        [test]
        kernel_name: k
        arg_in: 0 buffer double[1] %s
        arg_out: 0 buffer double[1] %s tolerance 4 ulp
        !*/
        kernel void k(global double *p) { *p = sin(*p); }
        """
            .formatted(x, StrictMath.sin(x));
    Cli.run("test", Files.writeString(folder.resolve("k.cl"), source), "--on=ir").expect(0);
  }

  /** Runs every pair of the values. */
  private void requireAllDefined(String type, String expression, List<String> values, int bytes)
      throws IOException {
    String source =
        """
        kernel void k(global %1$s *out, global %1$s *in) {
          %1$s x = in[get_global_id(0) %% %3$d], y = in[get_global_id(0) / %3$d];
          out[get_global_id(0)] = %2$s;
        }
        """
            .formatted(type, expression, values.size());
    int pairs = values.size() * values.size();
    Cli result =
        Cli.run(
                "check",
                Files.writeString(folder.resolve("k.cl"), source),
                "--target=si",
                "--json",
                "--global=" + pairs,
                "--arg=buffer %s[%d] repeat 0".formatted(type, pairs),
                "--arg=buffer %s[%d] %s".formatted(type, values.size(), String.join(" ", values)))
            .expect(0);
    assertEquals(List.of(Integer.toString(pairs * bytes)), result.column("bytes"));
  }
}
