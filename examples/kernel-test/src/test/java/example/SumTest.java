package example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SumTest {
  private static final int GROUP = 128;
  private static final int LOCAL_BYTES = GROUP * Integer.BYTES;

  private final int[] values = IntStream.rangeClosed(1, 2 * GROUP).toArray();

  private static Context open(String option, String value) {
    return Context.newBuilder("lowtide")
        .allowHostAccess(HostAccess.ALL) // for the arrays
        .allowCreateProcess(true) // for clang
        .option("engine.WarnInterpreterOnly", "false")
        .option(option, value)
        .build();
  }

  private Value launcher(Context context) throws IOException {
    Source source = Source.newBuilder("lowtide", SumTest.class.getResource("/sum.cl")).build();
    return context.eval(source).getMember("sum").execute(values.length, GROUP);
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void addsUpEachGroup(String target) throws IOException {
    try (Context context = open("lowtide.Target", target)) {
      int[] sums = new int[2];
      launcher(context).execute(values, sums, LOCAL_BYTES);
      assertArrayEquals(new int[] {128 * 129 / 2, 128 * 128 + 128 * 129 / 2}, sums);
    }
  }

  /** Take the barrier out of the kernel, and this names the two accesses that race. */
  @Test
  void hasNoRaceAndCompilesToWhatItMeans() throws IOException {
    try (Context context = open("lowtide.Target", "si")) {
      Value result = launcher(context).invokeMember("check", values, new int[2], LOCAL_BYTES);
      assertEquals("match", result.getMember("verdict").asString(), result.toString());
    }
  }

  @Test
  void needsASumForEachGroup() throws IOException {
    try (Context context = open("lowtide.Executor", "ir")) {
      Value launcher = launcher(context);
      PolyglotException fault =
          assertThrows(
              PolyglotException.class, () -> launcher.execute(values, new int[1], LOCAL_BYTES));
      assertEquals(9, fault.getSourceLocation().getStartLine(), fault.getMessage());
    }
  }
}
