package dev.lowtide.api;

import java.util.List;

/**
 * The outcome of one {@code [test]} section.
 *
 * @param name of the section
 * @param status how it ended
 * @param reason why it did not pass, such as the first value that differs; otherwise empty
 * @param warnings what a lenient run let through, and with a file's last test, any that seems to be
 *     outside its header
 */
public record TestResult(String name, Status status, String reason, List<String> warnings) {
  /** How a test ended. */
  public enum Status {
    /** The buffers hold what was expected. */
    PASS,
    /** They do not. */
    FAIL,
    /** The test failed because the kernel is at fault; see {@link KernelFaultException}. */
    FAULT,
    /** The test needs something that the target does not have. */
    SKIP,
    /** The program does not build, or the launch does not fit it. */
    ERROR
  }
}
