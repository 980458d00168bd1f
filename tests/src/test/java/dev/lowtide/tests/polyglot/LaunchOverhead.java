package dev.lowtide.tests.polyglot;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** Times what a polyglot launch adds to its kernel, beside plain copies of the same array. */
public final class LaunchOverhead {
  private static final int FLOATS = 4 << 20;
  private static final int REPEATS = 60;
  private static final String INCREMENT =
      """
      define amdgpu_kernel void @increment(ptr addrspace(1) %array) {
        %group = call i32 @llvm.amdgcn.workgroup.id.x()
        %item = call i32 @llvm.amdgcn.workitem.id.x()
        %first = mul i32 %group, 256
        %i = add i32 %first, %item
        %at = getelementptr float, ptr addrspace(1) %array, i32 %i
        %old = load float, ptr addrspace(1) %at
        %new = fadd float %old, 1.0
        store float %new, ptr addrspace(1) %at
        ret void
      }
      declare i32 @llvm.amdgcn.workgroup.id.x()
      declare i32 @llvm.amdgcn.workitem.id.x()
      """;

  private static final String COPY =
      """
      define amdgpu_kernel void @copy(ptr addrspace(1) %to, ptr addrspace(1) %from) {
        %x = load i32, ptr addrspace(1) %from
        store i32 %x, ptr addrspace(1) %to
        ret void
      }
      """;

  public static void main(String[] arguments) {
    float[] array = new float[FLOATS];
    MemorySegment other = MemorySegment.ofArray(new float[FLOATS]);
    MemorySegment bytes = MemorySegment.ofArray(new byte[FLOATS * Float.BYTES]);
    double[] kernel = new double[REPEATS];
    double[] overhead = new double[REPEATS];
    double[] copies = new double[REPEATS];
    try (Context context =
        Context.newBuilder("lowtide")
            .allowAllAccess(true)
            .option("engine.WarnInterpreterOnly", "false")
            .build()) {
      Value launcher = context.eval("lowtide", INCREMENT).invokeMember("increment", FLOATS, 256);
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        long start = System.nanoTime();
        kernel[repeat] = launcher.execute(array).getMember("seconds").asDouble();
        long launched = System.nanoTime();
        bytes.copyFrom(other);
        other.copyFrom(bytes);
        copies[repeat] = (System.nanoTime() - launched) / 1e9;
        overhead[repeat] = (launched - start) / 1e9 - kernel[repeat];
      }
    }
    for (float value : array) {
      if (value != REPEATS) {
        throw new AssertionError("an element is " + value + " after " + REPEATS + " launches");
      }
    }
    System.out.printf("the kernel             %8.2f ms%n", 1000 * median(kernel));
    System.out.printf("the rest of the launch %8.2f ms%n", 1000 * median(overhead));
    System.out.printf("one copy each way      %8.2f ms%n", 1000 * median(copies));
    System.out.printf("ratio                  %8.2f%n", median(overhead) / median(copies));
    timeDeviceBuffers();
  }

  /** A launch of one work-item, whose time should not depend on the size of its buffers. */
  private static void timeDeviceBuffers() {
    try (Context context =
        Context.newBuilder("lowtide").option("engine.WarnInterpreterOnly", "false").build()) {
      Value module = context.eval("lowtide", COPY);
      Value launcher = module.invokeMember("copy", 1);
      int[] sizes = {256, 64 << 20};
      double[][] seconds = new double[sizes.length][REPEATS];
      Value[][] buffers = new Value[sizes.length][2];
      for (int kind = 0; kind < sizes.length; kind++) {
        int size = sizes[kind];
        Arrays.setAll(buffers[kind], _ -> module.invokeMember("$buffer", size));
      }
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        for (int kind = 0; kind < sizes.length; kind++) {
          long start = System.nanoTime();
          launcher.execute(buffers[kind][0], buffers[kind][1]);
          seconds[kind][repeat] = (System.nanoTime() - start) / 1e9;
        }
      }
      System.out.printf("two device buffers of 256 bytes %8.2f ms%n", 1000 * median(seconds[0]));
      System.out.printf("two device buffers of 64 MiB    %8.2f ms%n", 1000 * median(seconds[1]));
    }
  }

  private static double median(double[] seconds) {
    return Arrays.stream(seconds).sorted().toArray()[seconds.length / 2];
  }
}
