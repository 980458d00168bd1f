package dev.lowtide.tests.emulator;

import com.oracle.truffle.api.Truffle;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import java.io.IOException;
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
  private static final long INSTRUCTIONS = 400_000;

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
    for (long left = INSTRUCTIONS / instructions; left >= 0; left--) {
      if (left == 0) {
        System.err.println(LAST_RUN);
      }
      byte[] actual = new byte[expected.length];
      if (launch(object, kernel, actual, options) != instructions
          || !Arrays.equals(expected, actual)) {
        throw new AssertionError(kernel + " gives another result with " + left + " runs to go");
      }
    }
  }

  private static long launch(
      GpuObject object, String kernel, byte[] buffer, LaunchOptions options) {
    return object
        .launch(
            kernel, LaunchGrid.linear(64, 64), List.of(new KernelArgument.Buffer(buffer)), options)
        .instructions();
  }
}
