package dev.lowtide.launcher;

/** What a command tells its caller. When several things happen, the last of these is reported. */
public enum ExitCode {
  OK(0),
  UNDECIDED(4),
  KERNEL_FAULT(3),
  BAD_INPUT(2),
  WRONG_RESULT(1),
  OUR_BUG(70);

  public final int number;

  ExitCode(int number) {
    this.number = number;
  }

  /** The one of the two that is reported. */
  public ExitCode and(ExitCode other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
