package dev.lowtide.backend.r600.code;

/** A write through the CF program: to scratch memory, or to global memory by way of RAT 0. */
public enum WriteOp {
  SCRATCH(0),
  STORE_RAW(2),
  XCHG_INT(2),
  CMPXCHG_INT(4),
  ADD(7),
  SUB(8),
  MIN_INT(10),
  MIN_UINT(11),
  MAX_INT(12),
  MAX_UINT(13),
  AND(14),
  OR(15),
  XOR(16),
  MSKOR(17),
  INC_UINT(18),
  DEC_UINT(19);

  private final int number;

  WriteOp(int number) {
    this.number = number;
  }

  /** The number of the form that returns nothing. */
  public int number() {
    return number;
  }
}
