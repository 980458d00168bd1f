package dev.lowtide.emulator.engine;

import java.util.List;

/** The machine instruction, or the R600 group, that a micro-op comes from. */
public interface Site {
  /** The instruction's address and text. */
  String describe();

  /** The address in bytes, or -1 if the site is several instructions that could each be meant. */
  int byteAddress();

  /** The address in bytes at which it starts. */
  default int start() {
    return byteAddress();
  }

  /** One for each instruction. Those of an R600 group lie eight bytes apart. */
  List<String> mnemonics();

  /** Whether it works on the lanes of the exec mask. */
  boolean usesLanes();
}
