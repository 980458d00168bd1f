package dev.lowtide.launch;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchFileTest {
  private static final Path FILE = Path.of("t.program_test");

  private static Launch launch(String lines) {
    return LaunchFile.parse(FILE, "[config]\n[test]\n" + lines).launches().getFirst();
  }

  private static String hex(String argument) {
    return HexFormat.of().formatHex(launch("arg_in: 0 " + argument).arguments().get(0).toBytes());
  }

  @ParameterizedTest
  @CsvSource({
    "int -2, feffffff",
    "uchar4 0x1f 010 +7 0xdead, 1f0807ad",
    "ulong 18446744073709551615, ffffffffffffffff",
    "float2 0x1.8p1 -nan, 000040400000c0ff",
    "float2 -0.0 INFINITY, 000000800000807f",
    "float4 2.0f -2.F 1e0f 0x1p1f, 00000040000000c00000803f00000040",
    "float2 0x1f .5L, 0000f8410000003f",
    "half 1.0h, 003c",
    "double 0.1f, 000000a09999b93f",
    "uchar4 1u 2UL 0x3ll 04lu, 01020304",
    "double 1e0, 000000000000f03f",
    "half4 1 0x1p-24 65504 1.0009, 003c0100ff7b003c",
    "buffer char[5] repeat 1 2, 0102010201",
    "buffer char3[3] repeat 1 2, 010201000201020001020100",
    "uchar[3] 1 2 3, 010203"
  })
  void readsValues(String argument, String bytes) {
    assertEquals(bytes, hex(argument));
  }

  @Test
  void randomBuffersAreTheSameOnEveryRun() {
    assertEquals(hex("buffer int[4] random"), hex("buffer int[4] random"));
    assertNotEquals("0".repeat(32), hex("buffer int[4] random"));
  }

  @Test
  void testsInheritFromTheConfiguration() {
    LaunchFile file =
        LaunchFile.parse(
            FILE,
            """
            [config]  # comment
            kernel_name : k
            dimensions:2
            global_size: 600 6 0
            build_options: -D A=1 -I "two words"
            require_device_extensions: cl_khr_fp64
            [test]
            arg_out: 1 buffer int[2] 1 \\  # comment
                                     2
            [program source]
            #define X
            """);
    Launch launch = file.launches().getFirst();
    assertEquals("k", launch.kernel());
    assertEquals(
        new Grid(2, new Size3(600, 6, 1), new Size3(200, 1, 1), Size3.ZERO),
        launch.grid().resolve(null, launch.location()));
    assertArrayEquals(new byte[8], launch.arguments().get(1).toBytes());
    assertEquals(List.of("-D", "A=1", "-I", "two words"), file.buildOptions());
    assertEquals("\n".repeat(10) + "#define X\n", file.programText());
    assertEquals(Optional.empty(), file.requirements().unmetBy(Gpu.SI));
    assertEquals(Optional.of("needs cl_khr_fp64"), file.requirements().unmetBy(Gpu.R600));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "arg_in: 0 buffer int[2] 1 x|3:27: error: expected a value of type int, found 'x'",
        "arg_in: 0 buffer int[2] 1 2 3|3:25: error: int[2] takes 2 values, found 3",
        "arg_in: 0 float 1,5|3:17: error: expected a number, found '1,5'",
        "arg_in: 0 buffer int[9999999999] random|3:18: error: expected a length",
        "arg_out: 0 int 1|3:12: error: an arg_out is a buffer",
        "colour: red|3:1: error: unknown key 'colour' in [test]",
        "dimensions: 12|3:13: error: expected 1, 2 or 3",
        "[tests]|3:1: error: unknown section"
      })
  void errorsNameTheirPlace(String line, String message) {
    String actual = assertThrows(InputException.class, () -> launch(line)).getMessage();
    assertTrue(actual.startsWith(FILE + ":" + message), actual);
  }

  @Test
  void headersKeepTheirProgramsLineNumbers() {
    String program = "; text\n; /*!\n; [config]\n; oops\n; !*/\n";
    var error = assertThrows(InputException.class, () -> LaunchFile.parseHeader(FILE, program));
    assertEquals(new SourceLocation(FILE.toString(), 4, 3), error.location());
    assertEquals(Optional.empty(), LaunchFile.parseHeader(FILE, "/*! [in] a comment */"));
  }

  @ParameterizedTest
  @CsvSource({
    "float[1] 1 tolerance 2 ulp, 0x1.000004p0, true, true",
    "float[1] 1 tolerance 2 ulp, 0x1.000006p0, false, false",
    "float[1] 1 tolerance 0.5, 1.5, true, true",
    "float[1] 1 tolerance 0.5, 1.6, false, false",
    "float[1] 1 tolerance 16777216 ulp, nan, true, true",
    "float[1] 0, -0.0, true, true",
    "float[1] nan, -nan, true, true",
    "float[1] nan, 1, false, true",
    "float[1] inf, -inf, false, true",
    "float[1] inf, nan, false, false",
    "float[1] 1, inf, false, false",
    "long[1] -9223372036854775808 tolerance 1, 9223372036854775807, false, false",
    "int[1] -1 tolerance 2, 1, true, true"
  })
  void judgesResults(String expected, String actual, boolean strict, boolean lenient) {
    Launch launch =
        launch(
            "arg_out: 0 buffer "
                + expected
                + "\narg_in: 1 "
                + expected.substring(0, expected.indexOf('['))
                + " "
                + actual);
    byte[] result = launch.arguments().get(1).toBytes();
    assertEquals(strict, launch.expectations().getFirst().firstDifference(result, false).isEmpty());
    assertEquals(lenient, launch.expectations().getFirst().firstDifference(result, true).isEmpty());
  }

  @Test
  void namesTheFirstDifferenceAndIgnoresPadding() {
    Expectation expectation =
        launch("arg_out: 0 buffer char3[2] repeat 1").expectations().getFirst();
    assertEquals(
        Optional.of("argument 0[1].s1: expected 1 (0x1), got -1 (0xff); 2 of 6 values differ"),
        expectation.firstDifference(new byte[] {1, 1, 1, 9, 1, -1, 5, 9}, false));
  }

  @Test
  void readsBigEndianColumnMajorNumpy(@TempDir Path folder) throws IOException {
    String header = "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n";
    Path file = folder.resolve("a b.npy");
    String data = "\0\1\0\4\0\2\0\5\0\3\0\6";
    Files.writeString(
        file,
        "\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + data,
        StandardCharsets.ISO_8859_1);
    assertEquals("01000200030000000400050006000000", hex("buffer short3[2] @" + file));
    assertTrue(
        assertThrows(InputException.class, () -> hex("buffer int[6] @" + file))
            .reason()
            .contains("dtype"));
  }

  @Test
  void writesNumpy(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.npy");
    BufferFiles.write(file, new ArrayType(ScalarType.UCHAR, 3, 1), new byte[] {1, 2, 3, 0});
    String header = "{'descr': '|u1', 'fortran_order': False, 'shape': (1, 3), }";
    assertEquals(
        "\u0093NUMPY\1\0v\0" + "%-117s\n".formatted(header) + "\1\2\3",
        Files.readString(file, StandardCharsets.ISO_8859_1));
  }

  @Property(seed = "1", tries = 500)
  void aDamagedFileIsReadOrRefusedWithItsPlace(@ForAll long seed) {
    var random = new Random(seed);
    var text =
        new StringBuilder(
            """
            [config]
            dimensions: 2
            [test]
            global_size: 4 2 0
            arg_in: 0 float2 1 0x1p3
            arg_out: 1 buffer int3[2] repeat 1 \\
              2 tolerance 1
            """);
    String alphabet = " \n\\#:[]0-.x";
    for (int i = 0; i < 3; i++) {
      int at = random.nextInt(text.length());
      int pick = random.nextInt(alphabet.length());
      text.replace(at, at + random.nextInt(8), alphabet.substring(pick, pick + 1));
    }
    try {
      for (Launch launch : LaunchFile.parse(FILE, text.toString()).launches()) {
        assertTrue(launch.grid().resolve(null, launch.location()).global().product() > 0);
      }
    } catch (InputException e) {
      assertTrue(e.location().line() <= text.toString().lines().count(), e.getMessage());
    }
  }
}
