package dev.lowtide.emulator.memory;

/** Bytes at an address, with the name that a fault gives them. */
@SuppressWarnings("ArrayRecordComponent") // A region is a view of its owner's memory.
public record Region(String name, long base, byte[] bytes, boolean isWritable) {
  /** What an address outside every region finds. */
  public static final Region NOTHING = new Region("no buffer", 0, new byte[0], false);
}
