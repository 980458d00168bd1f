package dev.lowtide.launch;

/**
 * How to run a launch.
 *
 * @param threads how many work-groups may run at once
 * @param maxSteps how many instructions one work-item, or one wave, may execute
 * @param lenient whether an access out of bounds reads zero or is dropped, instead of faulting
 */
public record RunOptions(int threads, long maxSteps, boolean lenient) {
  public static final long DEFAULT_MAX_STEPS = 100_000_000;
}
