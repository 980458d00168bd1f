package dev.lowtide.launcher.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Makes the calls of a usual client, so that the JVM's AOT cache holds the driver's classes. There
 * is no shim, so it leaves out those that need one.
 */
public final class Rehearsal {
  private static final String SOURCE =
      "kernel void k(global int *x, int y) { x[get_global_id(0)] = y; }";

  private final List<ApiFunction> functions = Functions.bySlot();
  private final Platform platform = new Platform(DriverSettings.from(Map.of()), 0);

  private Rehearsal() {}

  /** Stops early if there is no clang. */
  public static void run() {
    try {
      new Rehearsal().launch();
    } catch (CallFailure e) {
      // What has been loaded so far is still worth keeping.
    }
  }

  private void launch() {
    long device = platform.gpu.handle();
    long answer = array(new long[64]);
    call("clGetDeviceIDs", platform.handle, Gpu.TYPE, 1, answer);
    call("clGetPlatformInfo", platform.handle, 0x0901, 512, answer);
    call("clGetDeviceInfo", device, 0x102B, 512, answer);
    long context = call("clCreateContext", 0, 1, array(device));
    long queue = call("clCreateCommandQueue", context, device);
    long buffer = call("clCreateBuffer", context, 0, 4096);
    byte[] source = SOURCE.getBytes(StandardCharsets.UTF_8);
    long program =
        new ProgramObject(HandleType.CONTEXT.find(platform, "", context), source, null).publish();
    call("clBuildProgram", program);
    long kernel = call("clCreateKernel", program, Arena.global().allocateFrom("k").address());
    call("clSetKernelArg", kernel, 0, Long.BYTES, array(buffer));
    call("clSetKernelArg", kernel, 1, Integer.BYTES, array(1));
    call("clEnqueueFillBuffer", queue, buffer, answer, 4, 0, 4096);
    call("clEnqueueNDRangeKernel", queue, kernel, 1, 0, array(1024), 0, 0, 0, answer);
    call("clWaitForEvents", 1, answer);
    call("clEnqueueCopyBuffer", queue, buffer, buffer, 0, 4, 4);
    call("clEnqueueMapBuffer", queue, buffer, 1, 1, 0, 4096);
    call("clFinish", queue);
    call("clReleaseMemObject", buffer);
  }

  /** The arguments that are left out are 0. */
  private long call(String name, long... arguments) {
    ApiFunction function =
        functions.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
    long words = array(Arrays.copyOf(arguments, function.parameters().size()));
    return function.body().applyAsLong(new Call(platform, function, words));
  }

  private static long array(long... words) {
    return Arena.global().allocateFrom(ValueLayout.JAVA_LONG, words).address();
  }
}
