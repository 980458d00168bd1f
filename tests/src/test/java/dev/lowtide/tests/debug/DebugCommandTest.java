package dev.lowtide.tests.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Conversations with {@code lowtide debug}. Those of the manual are run by {@code ManualTest}. */
class DebugCommandTest {
  private static final Path SUMS = Project.file("examples/prefix-sum.cl");
  private static final Path SAXPY = Project.file("examples/saxpy.ll");

  @TempDir Path folder;

  /** Semicolons end the commands. */
  private static Cli debug(String commands, Object... arguments) {
    if (arguments[0].toString().endsWith(".cl")) {
      OutsideTools.requireOpenCl();
    }
    InputStream own = System.in;
    System.setIn(
        new ByteArrayInputStream(commands.replace(";", "\n").getBytes(StandardCharsets.UTF_8)));
    try {
      return Cli.run(Stream.concat(Stream.of("debug"), Stream.of(arguments)).toArray());
    } finally {
      System.setIn(own);
    }
  }

  /** The numbers of the lines that were shown, and the values. */
  private static String gist(Cli conversation) {
    assertEquals("", conversation.err());
    return conversation
        .out()
        .lines()
        .filter(line -> line.matches("\\d+\t.*") || line.matches(".* = [^(].*"))
        .map(
            line ->
                line.contains("\t")
                    ? line.split("\t", 2)[0]
                    : line.replaceFirst(".*? = (0x\\w+ -> )?", "="))
        .collect(Collectors.joining(" "));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      start;n;n;n;n;n;n;p get_global_id(0)                              | 9 10 11 12 13 14 15 =0
      break 13;run;step;finish;next                                     | 13 4 14 15
      break 13;run;step;next;next 3                                     | 13 4 14 12
      break before;run;up;p distance;down;p sums                        | 4 13 =1 4 ={1, 2, 3, 4}
      workitem 6;break 15;run;p earlier;c;p earlier;p sums              | 15 =20 15 =10 ={10, 30, 50, 70}
      b 15 if i == 3 && get_group_id(0);r;p $global_id;p x[4]@2         | 15 ={7} ={10, 20}
      b 15 if earlier;r;p i                                             | 15 =1
      b 10;r;n;workitem 5;p sums[i];workitem 2;p sums[i];p sums[3]      | 10 11 11 =20 11 =3 =<uninitialized>
      b 12;r;n;p i;delete;b 18;c;p i;n;p i                              | 12 13 =0 18 =0 15 =1
      b 16;r;p x[0];r;p x[0]                                            | 17 =1 17 =1
      """)
  void stepsThroughOpenCl(String commands, String expected) {
    for (String target : List.of("si", "r600")) {
      assertEquals(expected, gist(debug(commands, SUMS, "--target", target).expect(0)), target);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      1 + 2 * 3 - -4           ; 11
      7 / 2 + 7 % 4 + 7 / 2.0f ; 9.5
      -1 < 1u                  ; false
      -8 >> 1 == -4 && !0      ; true
      1ul << 63                ; 9223372036854775808
      0xffffffff + 1           ; 0
      ~0 & 010 | 1 ^ 3         ; 10
      0 && 1 / 0               ; false
      /x -1                    ; 0xffffffff
      /f 0x40490fdb            ; 3.1415927
      *(x + 2) + %x[3] % 1e9   ; error: % needs integers
      *(x + 2) * %a            ; 6.0
      x.at - x                 ; 5
      %i %%size                ; 5
      y[1000]                  ; <outside the buffer of argument 0 (%y)>
      y[1000] + 1              ; error: the value is outside the buffer of argument 0 (%y)
      %sum                     ; error: nothing is named %sum here
      a.b                      ; error: a value of type float has no member b
      (1                       ; error: expected ')', but found the end
      """)
  void evaluatesAsCDoes(String expression, String expected) {
    Cli answer = debug("b 33;r;p " + expression, SAXPY, "--work-item", 5).expect(0);
    assertEquals(
        expected,
        answer.err().isEmpty() ? gist(answer).substring("33 =".length()) : answer.err().strip());
  }

  @ParameterizedTest
  @CsvSource({"si, v0", "r600, T0.X"})
  void stepsAWave(String target, String ids) {
    Cli answer =
        debug(
            "start;p "
                + ids
                + "[0]@3;p exec;stepi;workitem 70;p get_group_id(0);p get_local_id(0);p y[0];p y[64];c",
            SAXPY,
            "--on",
            "emulator",
            "--target",
            target);
    assertTrue(
        gist(answer.expect(0)).matches("\\d+ =\\{0, 1, 2} =0xf{16} (\\d+) \\1 =1 =6 =3.0 =1.0"),
        answer.out());
    assertTrue(
        answer
            .out()
            .contains("wave of work-items (64) to (127), with (70) in lane 6, active lanes 0-63"),
        answer.out());
    assertTrue(
        answer.out().contains("$arg0 = (float[1000]) {3.0, 5.0, 7.0, 9.0, 3.0,"), answer.out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void aStepStaysInItsWaveOverABarrier(String target) throws IOException {
    Path file =
        write(
            "turn.cl",
            "kernel void turn(global int *x) { local int t[128]; int i = get_local_id(0); t[i] = i; barrier(1); x[i] = t[127 - i]; }");
    Cli answer =
        debug(
            "start;next 1000;p x[0];p x[64];p $lds[127]",
            file,
            "--on",
            "emulator",
            "--target",
            target,
            "--global",
            128,
            "--arg",
            "buffer int[128] repeat -1");
    assertTrue(gist(answer.expect(0)).matches("\\d+ \\d+ =127 =-1 =127"), answer.out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void stopsAtAFaultOfAnyWorkItem(String target) throws IOException {
    write("get.h", "int get(global int *x, int at) {\n  return x[at];\n}\n");
    Path file =
        write(
            "bad.cl",
            "#include \"get.h\"\r\nkernel void bad(global int *x) {\r\n  int i = get_global_id(0);\r\n  printf(\"%d\\n\", get(x, i));\r\n}\r\n");
    List<Object> launch =
        List.of("--target", target, "--global", 4, "--arg", "buffer int[3] 7 8 9");
    for (String first : List.of("", "workitem 1;")) {
      Cli answer = debug(first + "run;p at;bt;up;p i;c", file, launch).expect(3);
      assertEquals("2 =3 4 =3", gist(answer));
      assertTrue(
          answer
              .out()
              .matches(
                  "(?s).*Fault: .*out of bounds.*#0  get at .*get.h:2\n#1  bad at .*bad.cl:4\n.*7\n8\n9\nThe fault has ended the kernel.\n"),
          answer.out());
    }
    Cli wave = debug("run;p exec", file, launch, "--on", "emulator").expect(3);
    assertTrue(
        gist(wave).endsWith("=0xf") && wave.out().contains("work-item (3, 0, 0)"), wave.out());
  }

  @Test
  void stopsAtADivergentBarrier() throws IOException {
    Path file =
        write(
            "part.cl",
            "kernel void part() {\n  int i = get_local_id(0);\n  if (i == 1)\n    barrier(1);\n}\n");
    assertEquals("4 =1", gist(debug("run;p i", file, "--global", 3).expect(3)));
  }

  @Test
  void stepsOverABarrierInACall() throws IOException {
    Path file =
        write(
            "meet.cl",
            "void meet(int i) {\n  barrier(1);\n  i++;\n}\nkernel void k() {\n  int i = get_local_id(0);\n  meet(i);\n  i += 10;\n}\n");
    assertEquals("7 8 =0", gist(debug("b 7;r;n;p i", file, "--global", 2).expect(0)));
    assertEquals("7 2 3 =0", gist(debug("b 7;r;s;n;p i", file, "--global", 2).expect(0)));
    assertEquals("2 8 =0", gist(debug("b 2;r;fin;p i", file, "--global", 2).expect(0)));
    assertEquals("7 7", gist(debug("b 7;r;c;c", file, "--global", 2).expect(0)));
  }

  @Test
  void anObjectIsSteppedOnTheEmulator() {
    Path object = folder.resolve("saxpy.o");
    Cli.run("compile", SAXPY, "-o", object).expect(0);
    Cli answer =
        debug(
            "start;p $arg1",
            object,
            "--arg",
            "buffer float[1] 1",
            "--arg",
            "buffer float[1] 4",
            "--arg",
            "float 2",
            "--arg",
            "int 1");
    assertTrue(answer.expect(0).out().endsWith("$arg1 = {4.0}\n"), answer.out());
  }

  @Test
  void aWrongCommandIsAnsweredAndTheRestGoesOn() {
    Cli answer =
        debug(
                "next;jump;break 999;break nowhere;break 30 if (;workitem 1024;delete 4;run 2;start;next x;up",
                SAXPY)
            .expect(0);
    assertEquals(
        List.of(
            "error: the kernel is not running; try start, or break and run",
            "error: no command is named 'jump'; try help",
            "error: " + SAXPY + " has no code at or after line 999",
            "error: no function is named nowhere",
            "error: expected a name or a number, but found the end",
            "error: the launch has no work-item 1024 in dimension 0, only 0 to 1023",
            "error: no breakpoint has the number 4",
            "error: run takes nothing after it",
            "error: expected next [COUNT]",
            "error: there is no frame 1; they go from 0 to 0"),
        answer.err().lines().toList());
    assertTrue(debug("", SAXPY, "--on", "dag").expect(2).err().contains("ir or emulator"));
  }

  @ParameterizedTest
  @CsvSource({"si, buffer_store_dword", "r600, MEM_RAT_CACHELESS"})
  void findsTheInstructionsOfALine(String target, String store) {
    Cli answer =
        debug(
                "break saxpy.ll:36;run;next;next;break saxpy.ll:2",
                SAXPY,
                "--on",
                "emulator",
                "--target",
                target)
            .expect(0);
    assertTrue(
        answer.out().matches("(?s).*" + store + "[^\n]*; for [^\n]*saxpy.ll:36\n.*"), answer.out());
    assertEquals("error: no instruction was made for saxpy.ll:2\n", answer.err());
  }

  @Test
  void stopsAtARaceThatAnAtomicDoesNotOrder() {
    Cli answer = debug("run", Project.file("tests/opencl/faulty/race_after_ticket.cl")).expect(3);
    assertTrue(answer.out().contains("data race"), answer.out());
  }
}
