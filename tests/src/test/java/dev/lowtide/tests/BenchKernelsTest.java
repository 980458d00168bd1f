package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonParser;
import dev.lowtide.api.Buffer;
import dev.lowtide.api.Program;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The benchmark kernels leave the same buffers on every executor as on PoCL. */
class BenchKernelsTest {
  private static final Map<Path, List<String>> POCL_HASHES = new HashMap<>();

  @TestFactory
  Stream<DynamicTest> buffersHaveTheHashesThatPoclGives() {
    return Program.find(Project.file("tests/bench")).stream()
        .flatMap(
            file ->
                Configuration.all().stream()
                    .map(
                        configuration ->
                            DynamicTest.dynamicTest(
                                file.getFileName() + ", " + configuration,
                                () -> compare(file, configuration))));
  }

  private static void compare(Path file, Configuration configuration) {
    OutsideTools.requirePocl();
    Program program = configuration.load(file);
    assertEquals(
        POCL_HASHES.computeIfAbsent(file, BenchKernelsTest::runOnPocl),
        program.run(program.launches().getFirst()).buffers().stream().map(Buffer::sha256).toList(),
        file + ", " + configuration);
  }

  private static List<String> runOnPocl(Path file) {
    String line =
        OutsideTools.output(
            "python3", Project.file("tests/tools/opencl-peer").toString(), "pocl", file.toString());
    return JsonParser.parseString(line)
        .getAsJsonObject()
        .getAsJsonArray("buffers")
        .asList()
        .stream()
        .map(buffer -> buffer.getAsJsonObject().get("sha256").getAsString())
        .toList();
  }
}
