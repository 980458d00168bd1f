package dev.lowtide.launcher;

/** What a command tells its caller. When several things happen, the last of these is reported. */
enum ExitCode {
  OK(0),
  UNDECIDED(4),
  KERNEL_FAULT(3),
  BAD_INPUT(2),
  WRONG_RESULT(1),
  OUR_BUG(70);

  final int number;

  ExitCode(int number) {
    this.number = number;
  }

  ExitCode and(ExitCode other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
