package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Our code passes those of piglit's {@code tests/cl/program/execute} that {@code tests/piglit.tsv}
 * lists.
 */
class PiglitExecuteTest {
  @ParameterizedTest
  @CsvSource({"si, 2", "r600, 3"})
  void everyTestPasses(String target, int column) throws IOException {
    OutsideTools.requireOpenCl();
    Path piglit = OutsideTools.piglit();
    List<String[]> rows =
        Files.readAllLines(Project.file("tests/piglit.tsv")).stream()
            .map(line -> line.split("\t", -1))
            .filter(
                cells ->
                    cells[0].startsWith("tests/cl/program/execute/") && !cells[column].equals("-"))
            .toList();
    Cli result =
        Cli.run(
            "test",
            "--lenient",
            "--json",
            "--target",
            target,
            rows.stream().map(cells -> piglit.resolve(cells[0])).toList());
    assertEquals(
        List.of(),
        result.json().stream()
            .filter(test -> !test.get("status").getAsString().equals("pass"))
            .toList());
    assertTrue(
        result.expect(0).json().size()
            >= rows.stream().mapToInt(cells -> Integer.parseInt(cells[1])).sum());
  }
}
