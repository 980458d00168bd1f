package dev.lowtide.launcher;

/** A command whose options have been read. */
interface Job {
  ExitCode run(Terminal terminal);
}
