package dev.lowtide.api;

/** What runs a kernel. */
public enum Executor {
  /** The emulator, on machine code. */
  EMULATOR,
  /** The SelectionDAG after its last phase. */
  DAG,
  /** The reference interpreter, on the IR as it was parsed. It finds undefined behaviour. */
  IR
}
