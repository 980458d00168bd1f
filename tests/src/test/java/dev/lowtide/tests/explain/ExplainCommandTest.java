package dev.lowtide.tests.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.run.Build;
import dev.lowtide.run.Settings;
import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the page holds, the graphs as text, and bad input. */
class ExplainCommandTest {
  private static final Path SAXPY = Project.file("examples/saxpy.ll");

  @TempDir Path folder;

  private static JsonObject data(Object... arguments) {
    Matcher data =
        Pattern.compile("type=\"application/json\">([^<]*)</script>")
            .matcher(Cli.run("explain", List.of(arguments)).expect(0).out());
    assertTrue(data.find());
    return JsonParser.parseString(data.group(1)).getAsJsonObject();
  }

  /**
   * The page's changes, summed up to a step, are the graph that stopping the compiler there leaves.
   */
  @ParameterizedTest
  @CsvSource({
    "loop_divergent_exit, SI",
    "i128_mul_add, R600",
    "irreducible_two_entries, R600",
    "dynamic_index_odd_vectors, SI"
  })
  void everyStepHasTheCompilersGraph(String name, Gpu gpu) throws IOException {
    Path file = Project.file("tests/cases/" + name + ".ll");
    JsonObject data = data(file, "--target", gpu.id());
    Build build = Build.of(name, Files.readString(file), gpu, Settings.DEFAULT);
    int steps = data.getAsJsonArray("steps").size();
    assertTrue(steps > 0);
    for (int step = steps; step > 0; step -= Math.ceilDiv(steps, 25)) {
      Map<Integer, String> expected = new TreeMap<>();
      build
          .lower(
              data.get("kernel").getAsString(), new RewriteLog(step, (_, _, _, _) -> {}), _ -> {})
          .blocks()
          .stream()
          .flatMap(block -> block.nodes().stream())
          .forEach(
              node ->
                  expected.put(
                      node.id(),
                      node.name()
                          + node.operands().stream()
                              .map(value -> "[" + value.node().id() + "," + value.index() + "]")
                              .collect(Collectors.joining(",", "[", "]"))));
      assertEquals(expected, graphAt(data, step), "step " + step);
    }
  }

  private static Map<Integer, String> graphAt(JsonObject data, int step) {
    Map<Integer, String> graph = new TreeMap<>();
    for (JsonElement element : data.getAsJsonArray("nodes")) {
      JsonObject node = element.getAsJsonObject();
      if (node.get("born").getAsInt() <= step
          && (!node.has("died") || node.get("died").getAsInt() > step)) {
        String operands = "[]";
        for (JsonElement change : node.getAsJsonArray("operands")) {
          JsonArray since = change.getAsJsonArray();
          operands = since.get(0).getAsInt() <= step ? since.get(1).toString() : operands;
        }
        graph.put(node.get("id").getAsInt(), node.get("name").getAsString() + operands);
      }
    }
    return graph;
  }

  @Test
  void aLargeGridGivesASpreadWithBothEnds() {
    List<String> names =
        data(SAXPY).getAsJsonArray("workItems").asList().stream()
            .map(item -> item.getAsJsonObject().get("name").getAsString())
            .toList();
    assertTrue(names.containsAll(List.of("0", "1", "63", "64", "1023")), names.toString());
    assertTrue(names.size() <= 256 && names.size() == names.stream().distinct().count());
  }

  @Test
  void explainsAPlainFunctionAndAKernelAtFault() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("f.ll"),
            "define i32 @f(i32 %x) {\n  %y = mul i32 %x, 8\n  ret i32 %y\n}\n");
    assertTrue(data(file).get("rules").toString().contains("multiply.power-of-two"));
    JsonObject faulty =
        data(
            SAXPY,
            "--global",
            2,
            "--arg",
            "buffer float[1] 1",
            "--arg",
            "buffer float[1] 1",
            "--arg",
            "float 2",
            "--arg",
            "int 2",
            "--work-item",
            1);
    assertEquals("undefined", faulty.get("verdict").getAsString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      explain --work-item 1024 | no work-item 1024 in dimension 0, only 0 to 1023
      explain --work-item x | expected one to three numbers
      explain --kernel other | no function is named 'other'
      compile --emit dot --phase last | no phase is named 'last'; there are build, combine,
      compile --phase build | --phase needs --emit dag or --emit dot
      """)
  void refuses(String words, String cause) {
    String error = Cli.run(List.of(words.split(" ", -1)), SAXPY).expect(2).err();
    assertTrue(error.contains(cause), error);
  }

  @Test
  void dotHasTheNodesOfTheTextAtEachPhase() {
    for (String phase : List.of("build", "combine-legal")) {
      String dag = Cli.run("compile", SAXPY, "--emit", "dag", "--phase", phase).expect(0).out();
      String dot = Cli.run("compile", SAXPY, "--emit", "dot", "--phase", phase).expect(0).out();
      assertEquals(phase.equals("build"), dag.contains("sign-extend"));
      assertEquals(
          dag.lines()
              .filter(line -> line.startsWith("  "))
              .map(line -> line.strip().replaceFirst(" to \\[.*", ""))
              .toList(),
          Pattern.compile("label=\"(.*)\"")
              .matcher(dot)
              .results()
              .map(label -> label.group(1))
              .toList());
      Matcher sum = Pattern.compile("(t\\d+): f32 = float-add (t\\d+)").matcher(dag);
      assertTrue(sum.find() && dot.contains(sum.group(2) + " -> " + sum.group(1) + ";"), dot);
    }
  }
}
