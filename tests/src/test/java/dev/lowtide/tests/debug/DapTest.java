package dev.lowtide.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.lowtide.launcher.Main;
import dev.lowtide.tests.Cli;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real exchanges with {@code lowtide debug --dap}. */
class DapTest {
  private static final Path SUMS =
      Project.file("examples/prefix-sum.cl").toAbsolutePath().normalize();
  private static final Path SAXPY = Project.file("examples/saxpy.ll");

  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private CompletableFuture<Integer> status;
  private int thread;

  /** Starts the server on a free port, and attaches to it. */
  private Editor attach(Object... arguments) throws IOException, InterruptedException {
    return connect("attach", arguments);
  }

  private Editor connect(String request, Object... arguments)
      throws IOException, InterruptedException {
    String[] words =
        Stream.concat(Stream.of("debug", "--dap", "0"), Stream.of(arguments).map(Object::toString))
            .toArray(String[]::new);
    var out = new PrintStream(output, true, StandardCharsets.UTF_8);
    status =
        CompletableFuture.supplyAsync(
            () -> Main.run(words, out, out), task -> Thread.ofPlatform().daemon().start(task));
    Matcher listening = Pattern.compile("listening on /127\\.0\\.0\\.1:(\\d+)\n").matcher("");
    while (!listening.reset(output.toString(StandardCharsets.UTF_8)).find()) {
      assertFalse(status.isDone(), output.toString(StandardCharsets.UTF_8));
      Thread.sleep(20);
    }
    var editor = new Editor(Integer.parseInt(listening.group(1)));
    editor.ask("initialize", "{adapterID: test, linesStartAt1: true, columnsStartAt1: true}");
    editor.event("initialized");
    editor.ask(request, "{}");
    return editor;
  }

  /** Waits for a stop, and gives the frames. */
  private List<JsonObject> stopped(Editor editor) throws IOException {
    thread = editor.event("stopped").get("threadId").getAsInt();
    return objects(editor.ask("stackTrace", "{threadId: " + thread + "}"), "stackFrames");
  }

  private List<JsonObject> after(String command, Editor editor) throws IOException {
    editor.ask(command, "{threadId: " + thread + "}");
    return stopped(editor);
  }

  private static List<JsonObject> objects(JsonObject body, String member) {
    return body.getAsJsonArray(member).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  private static String places(List<JsonObject> frames) {
    return frames.stream()
        .map(frame -> frame.get("name").getAsString() + ":" + frame.get("line"))
        .collect(Collectors.joining(" "));
  }

  private static Map<String, JsonObject> variables(Editor editor, JsonObject owner)
      throws IOException {
    JsonObject body =
        editor.ask("variables", "{variablesReference: " + owner.get("variablesReference") + "}");
    return objects(body, "variables").stream()
        .collect(Collectors.toMap(one -> one.get("name").getAsString(), one -> one));
  }

  private static Map<String, JsonObject> locals(Editor editor, JsonObject frame)
      throws IOException {
    return variables(
        editor,
        objects(editor.ask("scopes", "{frameId: " + frame.get("id") + "}"), "scopes").getFirst());
  }

  private static String evaluate(Editor editor, JsonObject frame, String expression)
      throws IOException {
    return editor
        .ask("evaluate", "{frameId: " + frame.get("id") + ", expression: '" + expression + "'}")
        .get("result")
        .getAsString();
  }

  private void finish(Editor editor) throws IOException {
    editor.ask("continue", "{threadId: " + thread + "}");
    editor.event("terminated");
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void breaksStepsAndShowsVariables(String target) throws Exception {
    OutsideTools.requireOpenCl();
    try (Editor editor = attach(SUMS, "--target", target)) {
      String source = "source: {path: '" + SUMS + "'}";
      editor.ask(
          "setBreakpoints",
          "{" + source + ", breakpoints: [{line: 13, condition: 'get_global_id(0) == 6'}]}");
      editor.ask("configurationDone", "{}");
      assertEquals("prefix_sum:9", places(stopped(editor)));

      List<JsonObject> frames = after("continue", editor);
      assertEquals("prefix_sum:13", places(frames));
      assertEquals(
          SUMS.toString(), frames.getFirst().getAsJsonObject("source").get("path").getAsString());
      Map<String, JsonObject> locals = locals(editor, frames.getFirst());
      assertEquals("2", locals.get("i").get("value").getAsString());
      assertEquals("int[4]", locals.get("sums").get("type").getAsString());
      assertEquals("40", variables(editor, locals.get("sums")).get("3").get("value").getAsString());
      editor.ask("setBreakpoints", "{" + source + ", breakpoints: []}");

      frames = after("stepIn", editor);
      assertEquals("before:4 prefix_sum:13", places(frames));
      assertEquals("20", evaluate(editor, frames.getFirst(), "sums[i - distance]"));
      assertEquals("30", evaluate(editor, frames.getLast(), "x[6]"));
      assertEquals("prefix_sum:13", places(after("stepOut", editor)));
      assertEquals("prefix_sum:14", places(after("next", editor)));

      frames = after("next", editor);
      assertEquals("prefix_sum:15", places(frames));
      assertEquals("{6}", evaluate(editor, frames.getFirst(), "$global_id"));
      finish(editor);
    }
    assertEquals(0, status.get(2, TimeUnit.MINUTES), output.toString(StandardCharsets.UTF_8));
  }

  @ParameterizedTest
  @CsvSource({"si, v0, s_endpgm", "r600, T0.X, CF_END"})
  void servesTheDisassemblyAndStopsAtAFault(String target, String ids, String last)
      throws Exception {
    try (Editor editor =
        attach(
            SAXPY,
            "--on",
            "emulator",
            "--target",
            target,
            "--global",
            4,
            "--arg",
            "buffer float[2] 1 2",
            "--arg",
            "buffer float[4] 1 2 3 4",
            "--arg",
            "float 2",
            "--arg",
            "int 4")) {
      editor.ask("setExceptionBreakpoints", "{filters: [uncaught]}");
      editor.ask("configurationDone", "{}");
      JsonObject frame = stopped(editor).getFirst();
      JsonObject source = frame.getAsJsonObject("source");
      String request =
          "{source: " + source + ", sourceReference: " + source.get("sourceReference") + "}";
      assertTrue(editor.ask("source", request).get("content").getAsString().contains(last));
      assertEquals(
          "3",
          variables(editor, locals(editor, frame).get(ids)).get("3").get("value").getAsString());

      after("continue", editor);
      String fault =
          editor
              .ask("exceptionInfo", "{threadId: " + thread + "}")
              .get("description")
              .getAsString();
      assertTrue(fault.contains("work-item (2, 0, 0)"), fault);
      finish(editor);
    }
    assertEquals(3, status.get(2, TimeUnit.MINUTES), output.toString(StandardCharsets.UTF_8));
  }

  @Test
  void aPortThatIsTakenIsAnError() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      assertTrue(
          Cli.run("debug", SAXPY, "--dap", taken.getLocalPort())
              .expect(2)
              .err()
              .contains("cannot listen on port"));
    }
  }

  @ParameterizedTest
  @CsvSource({"attach, true", "launch, true", "attach, false"})
  void endsWhenTheEditorLeavesInMidLaunch(String request, boolean saysSo) throws Exception {
    try (Editor editor = connect(request, SAXPY)) {
      editor.ask("configurationDone", "{}");
      stopped(editor);
      if (saysSo) {
        editor.ask("disconnect", "{}");
        Thread.sleep(500); // An editor need not hang up at once.
      }
    }
    assertEquals(0, status.get(2, TimeUnit.MINUTES), output.toString(StandardCharsets.UTF_8));
  }

  @Test
  void endsWhenTheEditorLeavesBeforeTheLaunch() throws Exception {
    attach(SAXPY).close();
    assertEquals(0, status.get(2, TimeUnit.MINUTES), output.toString(StandardCharsets.UTF_8));
  }
}
