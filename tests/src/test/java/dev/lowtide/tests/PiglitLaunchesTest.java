package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.run.LoadedProgram;
import dev.lowtide.run.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** We read each of piglit's launch files as {@code tests/piglit.tsv} describes it. */
class PiglitLaunchesTest {
  @Test
  void everyFileHasItsTestsAndNoneThatMustPassIsSkipped() throws IOException {
    Path piglit = OutsideTools.piglit();
    List<String> rows = Files.readAllLines(Project.file("tests/piglit.tsv"));
    for (String row : rows.subList(2, rows.size())) {
      String[] cells = row.split("\t", -1);
      var program = new LoadedProgram(piglit.resolve(cells[0]), Settings.DEFAULT);
      assertEquals(
          Integer.parseInt(cells[1]), program.launchFile().orElseThrow().launches().size(), row);
      assertTrue(cells[2].equals("-") || program.unmetRequirement(Gpu.SI).isEmpty(), row);
      assertTrue(cells[3].equals("-") || program.unmetRequirement(Gpu.R600).isEmpty(), row);
    }
  }
}
