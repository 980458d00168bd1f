package dev.lowtide.emulator.r600.isa;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import org.jspecify.annotations.Nullable;

/**
 * The ways to write global memory. Adding {@link #RETURNING} to a number makes the instruction
 * return the old value.
 */
public enum RatOpcode {
  NOP(0, null),
  STORE_RAW(2, AtomicOperation.EXCHANGE),
  CMPXCHG_INT(4, AtomicOperation.COMPARE_STORE),
  CMPXCHG_FLT(5, AtomicOperation.COMPARE_STORE_FLOAT),
  ADD(7, AtomicOperation.ADD),
  SUB(8, AtomicOperation.SUBTRACT),
  RSUB(9, AtomicOperation.REVERSE_SUBTRACT),
  MIN_INT(10, AtomicOperation.MIN_SIGNED),
  MIN_UINT(11, AtomicOperation.MIN_UNSIGNED),
  MAX_INT(12, AtomicOperation.MAX_SIGNED),
  MAX_UINT(13, AtomicOperation.MAX_UNSIGNED),
  AND(14, AtomicOperation.AND),
  OR(15, AtomicOperation.OR),
  XOR(16, AtomicOperation.XOR),
  MSKOR(17, AtomicOperation.MASKED_OR),
  INC_UINT(18, AtomicOperation.INCREMENT),
  DEC_UINT(19, AtomicOperation.DECREMENT);

  public static final int RETURNING = 32;

  public final int code;

  /**
   * What the instruction does as an atomic. Its operand is in X; a mask or an expected value is in
   * W.
   */
  public final @Nullable AtomicOperation update;

  RatOpcode(int code, @Nullable AtomicOperation update) {
    this.code = code;
    this.update = update;
  }
}
