package dev.lowtide.tests.emulator;

import com.oracle.truffle.api.Truffle;
import com.sun.management.ThreadMXBean;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * The child process of {@link GraalTest}. It runs each kernel of some objects until that is
 * compiled, and fails if the result ever changes.
 */
final class GraalRun {
  static final String START = "starting a kernel";
  static final String LAST_RUN = "starting its last run";

  /** Far more than it takes for every segment to become hot. */
  private static final long INSTRUCTIONS = 1_500_000;

  /**
   * How much more a compiled launch may allocate than an interpreted one. Boxing the vectors of a
   * run takes more.
   */
  private static final long SPARE_BYTES = 8000;

  private GraalRun() {}

  static void main(String[] files) throws IOException {
    System.out.println(Truffle.getRuntime().getName());
    for (String file : files) {
      GpuObject object = GpuObject.load(Files.readAllBytes(Path.of(file)));
      for (String kernel : object.kernelNames()) {
        check(object, kernel);
      }
    }
  }

  private static void check(GpuObject object, String kernel) {
    System.err.println(START);
    LaunchOptions options = LaunchOptions.of(1, 100_000, false).withJunk(1);
    byte[] expected = new byte[4 * RandomSiKernels.BUFFER_INTS];
    long instructions = launch(object, kernel, expected, options.withProfile());
    long interpreted = 0;
    long runs = INSTRUCTIONS / instructions;
    for (long run = 0; run <= runs; run++) {
      if (run == runs) {
        System.err.println(LAST_RUN);
      }
      byte[] actual = new byte[expected.length];
      long before = allocatedBytes();
      if (launch(object, kernel, actual, options) != instructions
          || !Arrays.equals(expected, actual)) {
        throw new AssertionError(kernel + " gives another result in run " + run);
      }
      long allocated = allocatedBytes() - before;
      if (run == 2) {
        interpreted = allocated;
      } else if (run == runs && allocated > interpreted + SPARE_BYTES) {
        throw new AssertionError(
            kernel
                + " allocates "
                + allocated
                + " bytes compiled, and "
                + interpreted
                + " interpreted");
      }
    }
  }

  private static long allocatedBytes() {
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
  }

  private static long launch(
      GpuObject object, String kernel, byte[] buffer, LaunchOptions options) {
    return object
        .launch(
            kernel, LaunchGrid.linear(64, 64), List.of(new KernelArgument.Buffer(buffer)), options)
        .instructions();
  }
}
