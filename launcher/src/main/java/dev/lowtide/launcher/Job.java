package dev.lowtide.launcher;

/** A command whose options have been read. */
interface Job {
  ExitCode run(Terminal terminal);

  /** The process's exit status, once the job has ended with {@code code}. */
  default int status(ExitCode code) {
    return code.number;
  }
}
