package dev.lowtide.emulator.si.isa;

/** The SMRD instructions. */
public enum ScalarMemoryOpcode implements Opcode {
  S_LOAD_DWORD(0, 1, 2),
  S_LOAD_DWORDX2(1, 2, 2),
  S_LOAD_DWORDX4(2, 4, 2),
  S_LOAD_DWORDX8(3, 8, 2),
  S_LOAD_DWORDX16(4, 16, 2),
  S_BUFFER_LOAD_DWORD(8, 1, 4),
  S_BUFFER_LOAD_DWORDX2(9, 2, 4),
  S_BUFFER_LOAD_DWORDX4(10, 4, 4),
  S_BUFFER_LOAD_DWORDX8(11, 8, 4),
  S_BUFFER_LOAD_DWORDX16(12, 16, 4),
  S_MEMTIME(30, 2, 0),
  S_DCACHE_INV(31, 0, 0);

  public final int code;
  public final int dwords;

  /** Two for an address, four for a buffer descriptor. */
  public final int baseDwords;

  ScalarMemoryOpcode(int code, int dwords, int baseDwords) {
    this.code = code;
    this.dwords = dwords;
    this.baseDwords = baseDwords;
  }
}
