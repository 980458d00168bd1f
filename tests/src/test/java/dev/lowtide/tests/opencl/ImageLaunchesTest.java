package dev.lowtide.tests.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Configuration;
import dev.lowtide.tests.FileTests;
import dev.lowtide.tests.OutsideTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Images and samplers as arguments of the commands. */
class ImageLaunchesTest {
  private static final String FORMAT = " image_channel_order R image_channel_data_type FLOAT";
  private static final String IMAGE = "image float 1 2 image_type 1d image_width 2" + FORMAT;
  private static final String SAMPLER =
      "sampler normalized_coords 0 addressing_mode clamp filter_mode linear";

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void write() throws IOException {
    OutsideTools.requireOpenCl();
    file =
        Files.writeString(
            folder.resolve("k.cl"),
            """
            kernel void k(write_only image1d_t out, read_only image1d_t in, sampler_t s) {
              int i = get_global_id(0);
              write_imagef(out, i, read_imagef(in, s, (float)i));
            }
            """);
  }

  private Cli run(String second, String third) {
    return Cli.run("run", file, "--global", 2, "--arg", IMAGE, "--arg", second, "--arg", third);
  }

  @TestFactory
  Stream<DynamicTest> everyExecutorGivesTheExpectedValues() {
    OutsideTools.requireOpenCl();
    return FileTests.of("tests/opencl/images.cl", Configuration.ours());
  }

  @Test
  void runShowsOnlyThePixels() {
    String shown = run(IMAGE, SAMPLER).expect(0).out();
    assertTrue(
        shown.contains("float[2]") && shown.contains(" 0.5 1.5") && !shown.contains("uint"), shown);
  }

  @Test
  void checkGeneratesThem() {
    Cli checked = Cli.run("check", file, "--launches", 12, "--json").expect(0);
    assertEquals(List.of("match", "match"), checked.column("verdict"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          buffer float[18] repeat 1                                          | needs an image whose image_type is 1d
          image float 1 2 image_type 2d image_width 2 image_height 1 FORMAT  | needs an image whose image_type is 1d
          image float 1 2 image_type 1d image_width 3 FORMAT                 | takes 3 values, found 2
          image float 1 2 image_type 1d image_width 1 image_height 2 FORMAT  | a 1d image has no image_height
          image float 1 2 image_type 1d image_widht 2 FORMAT                 | expected one of image_array_size
          image short 1 2 image_type 1d image_width 2 FORMAT                 | expected the type of a pixel, float
          image float 1 2 image_type 4d image_width 2 FORMAT                 | expected one of 1d, 1d_buffer
          image float 1 2 image_width 2 FORMAT                               | needs image_type
          same 1                                                             | the index of an earlier argument
          unwritten 0-999 image float 1 image_type 1d image_width 1 FORMAT   | a byte's offset from 0 to
          """)
  void aWrongImageIsRefused(String image, String reason) {
    String error = run(image.replace(" FORMAT", FORMAT), SAMPLER).expect(2).err();
    assertTrue(error.contains(reason), error);
  }

  @Test
  void aWrongSamplerIsRefused() {
    assertTrue(run(IMAGE, "uint 16").expect(2).err().contains("is a sampler"));
    assertTrue(
        run(IMAGE, SAMPLER + " filter_mode nearest").expect(2).err().contains("given twice"));
  }
}
