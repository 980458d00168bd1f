package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lowtide.launcher.Main;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command line, in this JVM. */
public record Cli(int status, String out, String err) {
  /** Takes words, paths, and lists of them. */
  public static Cli run(Object... arguments) {
    String[] words =
        Stream.of(arguments)
            .flatMap(
                argument -> argument instanceof List<?> list ? list.stream() : Stream.of(argument))
            .map(Object::toString)
            .toArray(String[]::new);
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        Main.run(
            words,
            new PrintStream(out, true, StandardCharsets.UTF_8),
            new PrintStream(err, true, StandardCharsets.UTF_8));
    return new Cli(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  public Cli expect(int wanted) {
    assertEquals(wanted, status, out + err);
    return this;
  }

  /** The lines of the output, as JSON. */
  public List<JsonObject> json() {
    return out.lines().map(line -> JsonParser.parseString(line).getAsJsonObject()).toList();
  }

  /** One member of each line of the output. */
  public List<String> column(String name) {
    return json().stream().map(line -> line.get(name).getAsString()).toList();
  }
}
