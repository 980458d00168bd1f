package dev.lowtide.launcher.opencl;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A function of the API.
 *
 * @param returnsStatus whether it returns its error code, and not a handle or a pointer
 */
record ApiFunction(
    String name, List<String> parameters, boolean returnsStatus, ToLongFunction<Call> body) {
  static final String ERRCODE = "errcode_ret";

  /** Whether nothing is lost if the call does nothing, once the process is ending. */
  boolean isCleanup() {
    return name.startsWith("clRelease")
        || name.startsWith("clRetain")
        || name.startsWith("clUnload")
        || List.of("clFlush", "clFinish", "clEnqueueUnmapMemObject").contains(name);
  }
}
