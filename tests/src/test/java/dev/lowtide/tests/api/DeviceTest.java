package dev.lowtide.tests.api;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Device;
import dev.lowtide.api.DeviceBuffer;
import dev.lowtide.api.Executor;
import dev.lowtide.api.KernelFaultException;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Launcher;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Launches on the caller's own values, and on memory that stays on the device. */
class DeviceTest {
  private static final Path SAXPY = Project.file("examples/saxpy.ll");
  private static final Program PROGRAM = Program.load(SAXPY, Options.defaults());
  private static final Launcher OF_TWO = PROGRAM.launcher("saxpy").global(2);

  @AutoClose final Device device = Device.open();
  @TempDir Path folder;

  private static float[] floats(float... values) {
    return values;
  }

  private static void assertRefused(
      Class<? extends Exception> type, String reason, Runnable attempt) {
    String message = assertThrows(type, attempt::run).getMessage();
    assertTrue(message.contains(reason), message);
  }

  @ParameterizedTest
  @CsvSource({"SI, EMULATOR", "R600, EMULATOR", "SI, DAG", "R600, DAG", "SI, IR"})
  void aBufferOutlivesLaunchesAndTheirFaults(Target target, Executor executor) {
    Options options = Options.defaults().withTarget(target).withExecutor(executor);
    Launcher saxpy = Program.load(SAXPY, options).launcher("saxpy").global(4).local(2);
    DeviceBuffer y = device.copyOf(floats(1, 1, 1, 1));
    for (int step = 0; step < 3; step++) {
      saxpy.run(y, floats(1, 2, 3, 4), 2f, 4);
    }
    assertArrayEquals(floats(7, 13, 19, 25), y.read(new float[4]));

    saxpy.run(y, y, 1, 4);
    assertArrayEquals(floats(14, 26, 38, 50), y.read(new float[4]));

    saxpy.global(2).run(y.slice(8, 8), y.slice(0, 8), -1, 2);
    assertArrayEquals(floats(14, 26, 24, 24), y.read(new float[4]));

    float[] mine = {5, 5, 5};
    assertThrows(KernelFaultException.class, () -> saxpy.run(mine, y, 1, 4));
    assertArrayEquals(floats(5, 5, 5), mine);
    assertThrows(KernelFaultException.class, () -> saxpy.run(y.slice(0, 8), new float[4], 0, 4));
    assertArrayEquals(floats(14, 26, 24, 24), y.read(new float[4]));
  }

  @Test
  void buffersOfNumbersGiveTheirNumbersInEitherOrder() {
    for (FloatBuffer y :
        List.of(
            FloatBuffer.allocate(2),
            ByteBuffer.allocate(8).asFloatBuffer(),
            ByteBuffer.allocateDirect(8).asFloatBuffer(),
            ByteBuffer.allocateDirect(8).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer())) {
      OF_TWO.run(y.put(1).put(2), floats(10, 20), 3, 2);
      assertArrayEquals(floats(31, 62), floats(y.get(0), y.get(1)));
      assertArrayEquals(floats(31, 62), device.copyOf(y).read(new float[2]));
      assertEquals(8f, device.copyOf(floats(7, 8)).read(y).get(1));
    }
  }

  @Test
  void segmentsAreCopiedOrWrapped() {
    try (Arena confined = Arena.ofConfined();
        Arena shared = Arena.ofShared()) {
      MemorySegment y = confined.allocateFrom(JAVA_FLOAT, 1, 2);
      OF_TWO.run(y, y.asReadOnly().toArray(JAVA_FLOAT), confined.allocateFrom(JAVA_FLOAT, 4), 2);
      assertArrayEquals(floats(5, 10), y.toArray(JAVA_FLOAT));

      MemorySegment own = shared.allocate(16, 8);
      DeviceBuffer wrapped = device.wrap(own);
      own.set(JAVA_FLOAT, 0, 100);
      OF_TWO.run(wrapped, y, 1, 2);
      wrapped.close();
      assertArrayEquals(floats(105, 10, 0, 0), own.toArray(JAVA_FLOAT));

      Class<IllegalArgumentException> wrong = IllegalArgumentException.class;
      assertRefused(wrong, "confined", () -> device.wrap(y));
      assertRefused(wrong, "multiple of 8", () -> device.wrap(own.asSlice(4)));
      assertRefused(wrong, "read-only", () -> device.wrap(own.asReadOnly()));
      assertRefused(wrong, "off the heap", () -> device.wrap(MemorySegment.ofArray(new int[2])));
    }
  }

  @Test
  void valuesOfEveryKindArrive() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("k.ll"),
            """
            define amdgpu_kernel void @k(ptr addrspace(1) %out, i8 %c, <2 x i16> %v, <2 x i16> %w,
                ptr addrspace(4) byref({ i32 }) %s, ptr addrspace(3) %local, ptr addrspace(1) %none) {
              %wide = zext i8 %c to i32
              store volatile i32 %wide, ptr addrspace(3) %local
              %back = load volatile i32, ptr addrspace(3) %local
              %pair = sub <2 x i16> %v, %w
              %bits = bitcast <2 x i16> %pair to i32
              %field = load i32, ptr addrspace(4) %s
              %null = icmp eq ptr addrspace(1) %none, null
              %flag = zext i1 %null to i32
              %a = insertelement <4 x i32> poison, i32 %back, i32 0
              %b = insertelement <4 x i32> %a, i32 %bits, i32 1
              %d = insertelement <4 x i32> %b, i32 %field, i32 2
              %all = insertelement <4 x i32> %d, i32 %flag, i32 3
              store <4 x i32> %all, ptr addrspace(1) %out
              ret void
            }
            """);
    DeviceBuffer out = device.allocate(16);
    Program.load(file, Options.defaults())
        .launcher("k")
        .run(out, (byte) -2, new short[] {5, 9}, List.of(1, 2), new int[] {77}, 4, null);
    assertArrayEquals(new int[] {254, 0x70004, 77, 1}, out.segment().toArray(JAVA_INT));
  }

  @Test
  void aByteBufferInJavasOrderIsWarnedOf() {
    List<String> warnings = OF_TWO.run(new float[2], ByteBuffer.allocate(8), 1, 2).warnings();
    assertEquals(1, warnings.size());
    assertTrue(
        warnings.getFirst().contains("argument 1 (%x) is a big-endian"), warnings.getFirst());
  }

  @Test
  void aCallWithNoResultLogsThatWarning() {
    List<String> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("dev.lowtide");
    logger.setFilter(entry -> !logged.add(entry.getMessage()));
    try {
      device.copyOf(ByteBuffer.allocate(8)).write(ByteBuffer.allocate(8));
      device.copyOf(new float[2]).read(ByteBuffer.allocate(8));
      OF_TWO.capture(new float[2], ByteBuffer.allocate(8), 1, 2);
    } finally {
      logger.setFilter(null);
    }
    assertLinesMatch(
        List.of(".*filled from is a big-endian.*", ".*read into is a big-endian.*", ".*%x.*"),
        logged);
  }

  /** A kernel that prints more than it has room for runs a second time. */
  @Test
  void aKernelThatPrintsMuchChangesItsBufferOnce() throws IOException {
    OutsideTools.requireOpenCl();
    Path file =
        Files.writeString(
            folder.resolve("k.cl"),
            "kernel void k(global int *n) { *n += 1; for (int i = 0; i < 500; i++) printf(\"%d\", *n); }");
    var printed = new StringBuilder();
    DeviceBuffer count = device.allocate(4);
    Program.load(file, Options.defaults().withOutput(printed::append)).launcher("k").run(count);
    assertEquals(1, count.read(new int[1])[0]);
    assertEquals("1".repeat(500), printed.toString());
  }

  @Test
  void aCapturedLaunchKeepsItsValues() {
    DeviceBuffer y = device.copyOf(floats(1, 2));
    float[] x = {10, 20};
    KernelLaunch launch = OF_TWO.capture(y, x, 2, 2);
    OF_TWO.run(y, x, 5, 2);
    x[1] = 0;
    y.close();
    assertEquals("42.0", PROGRAM.run(launch).buffers().getFirst().format(1));
    assertEquals("42.0", PROGRAM.run(launch).buffers().getFirst().format(1));
    assertEquals(CheckResult.Verdict.MATCH, PROGRAM.check(launch, Target.R600).verdict());
  }

  @Test
  void threadsShareALauncherAndADevice() {
    IntStream.range(0, 16)
        .parallel()
        .forEach(
            number -> {
              try (DeviceBuffer y = device.allocate(8)) {
                for (int step = 0; step < 10; step++) {
                  OF_TWO.run(y, floats(number, 1), 1, 2);
                }
                assertArrayEquals(floats(10 * number, 10), y.read(new float[2]));
              }
            });
  }

  @Test
  void aBufferThatIsClosedDuringALaunchIsFreedAfterIt() {
    DeviceBuffer y = device.allocate(8);
    MemorySegment memory = y.segment();
    Options closing =
        Options.defaults()
            .withTrace(
                0,
                _ -> {
                  y.close();
                  assertTrue(memory.scope().isAlive());
                });
    Program.load(SAXPY, closing).launcher("saxpy").global(2).run(y, floats(1, 2), 1, 2);
    assertFalse(memory.scope().isAlive());
  }

  @Test
  void wrongLaunchesAreRefusedWithTheirCause() {
    Class<BadInputException> bad = BadInputException.class;
    DeviceBuffer y = device.allocate(16);
    float[] x = {1, 2};
    assertRefused(bad, "no kernel is named 'daxpy'", () -> PROGRAM.launcher("daxpy"));
    assertRefused(bad, "takes 4 arguments, not 1", () -> OF_TWO.run(y));
    assertRefused(bad, "argument 3 (i32 %n) must be an integer", () -> OF_TWO.run(y, x, 1, 2.5));
    assertRefused(bad, "not a value of type String", () -> OF_TWO.run(y, "x", 1, 2));
    assertRefused(bad, "points to float", () -> OF_TWO.run(y, DoubleBuffer.allocate(2), 1, 2));
    assertRefused(
        bad, "read-only", () -> OF_TWO.run(FloatBuffer.allocate(2).asReadOnlyBuffer(), x, 1, 2));
    assertRefused(bad, "does not divide", () -> OF_TWO.local(3).run(y, x, 1, 2));
    assertRefused(bad, "more dimensions", () -> OF_TWO.local(1, 1).run(y, x, 1, 2));
    DeviceBuffer part = y.slice(8, 8);
    y.close();
    assertRefused(bad, "has been closed", () -> OF_TWO.run(part, x, 1, 2));
    Program object = Program.load(Project.file("tests/released/objects/si.o"), Options.defaults());
    assertRefused(bad, "an object has no signature", () -> object.launcher("reverse"));
  }

  @Test
  void wrongUsesOfMemoryAreRefusedWithTheirCause() {
    Class<IllegalArgumentException> wrong = IllegalArgumentException.class;
    DeviceBuffer y = device.allocate(16);
    assertRefused(wrong, "limit of 2047 MiB", () -> device.allocate(1L << 31));
    assertRefused(wrong, "cannot have -1 bytes", () -> device.allocate(-1));
    assertRefused(wrong, "not a value of type String", () -> device.copyOf("text"));
    assertRefused(wrong, "has 20 bytes", () -> y.write(new int[5]));
    assertRefused(wrong, "read-only", () -> y.read(ByteBuffer.allocate(4).asReadOnlyBuffer()));
    assertRefused(wrong, "does not fit in 16", () -> y.slice(8, 9));
    assertRefused(wrong, "multiple of 8", () -> y.slice(4, 4));

    MemorySegment memory = y.segment();
    device.close();
    assertFalse(memory.scope().isAlive());
    assertRefused(IllegalStateException.class, "closed", () -> y.read(new int[1]));
    assertRefused(IllegalStateException.class, "closed", () -> device.allocate(1));
  }
}
