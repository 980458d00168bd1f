package dev.lowtide.emulator.r600.isa;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An instruction on the LDS. Its first source is a byte address, and what it returns joins a queue.
 *
 * @param size the bytes at one address
 * @param update what an atomic does
 */
public record LdsOpcode(
    String name,
    int code,
    Action action,
    int size,
    Second second,
    @Nullable AtomicOperation update) {
  /** What an instruction does at an address. */
  public enum Action {
    READ,
    READ_SIGNED,
    WRITE,
    ATOMIC,
    ATOMIC_RETURNING
  }

  /** Where an instruction's second access goes. What that one returns joins queue B. */
  public enum Second {
    NONE,
    /** The instruction's offset, in dwords, after the first. */
    AT_OFFSET,
    AT_SECOND_SOURCE
  }

  private static final int RETURNING = 0x20;
  private static final Map<Integer, LdsOpcode> TABLE = new HashMap<>();

  static {
    atomic(0x00, "ADD", AtomicOperation.ADD);
    atomic(0x01, "SUB", AtomicOperation.SUBTRACT);
    atomic(0x02, "RSUB", AtomicOperation.REVERSE_SUBTRACT);
    atomic(0x03, "INC", AtomicOperation.INCREMENT);
    atomic(0x04, "DEC", AtomicOperation.DECREMENT);
    atomic(0x05, "MIN_INT", AtomicOperation.MIN_SIGNED);
    atomic(0x06, "MAX_INT", AtomicOperation.MAX_SIGNED);
    atomic(0x07, "MIN_UINT", AtomicOperation.MIN_UNSIGNED);
    atomic(0x08, "MAX_UINT", AtomicOperation.MAX_UNSIGNED);
    atomic(0x09, "AND", AtomicOperation.AND);
    atomic(0x0a, "OR", AtomicOperation.OR);
    atomic(0x0b, "XOR", AtomicOperation.XOR);
    atomic(0x0c, "MSKOR", AtomicOperation.MASKED_OR);
    atomic(0x10, "CMPST", AtomicOperation.COMPARE_STORE);
    atomic(0x11, "CMPST_SPF", AtomicOperation.COMPARE_STORE_FLOAT);
    add(0x0d, "WRITE", Action.WRITE, 4, Second.NONE, null);
    add(0x0e, "WRITE_REL", Action.WRITE, 4, Second.AT_OFFSET, null);
    add(0x12, "BYTE_WRITE", Action.WRITE, 1, Second.NONE, null);
    add(0x13, "SHORT_WRITE", Action.WRITE, 2, Second.NONE, null);
    add(0x2d, "WRXCHG_RET", Action.ATOMIC_RETURNING, 4, Second.NONE, AtomicOperation.EXCHANGE);
    add(
        0x2e,
        "XCHG_REL_RET",
        Action.ATOMIC_RETURNING,
        4,
        Second.AT_OFFSET,
        AtomicOperation.EXCHANGE);
    add(0x32, "READ_RET", Action.READ, 4, Second.NONE, null);
    add(0x33, "READ_REL_RET", Action.READ, 4, Second.AT_OFFSET, null);
    add(0x34, "READ2_RET", Action.READ, 4, Second.AT_SECOND_SOURCE, null);
    add(0x36, "BYTE_READ_RET", Action.READ_SIGNED, 1, Second.NONE, null);
    add(0x37, "UBYTE_READ_RET", Action.READ, 1, Second.NONE, null);
    add(0x38, "SHORT_READ_RET", Action.READ_SIGNED, 2, Second.NONE, null);
    add(0x39, "USHORT_READ_RET", Action.READ, 2, Second.NONE, null);
  }

  public static Optional<LdsOpcode> of(int code) {
    return Optional.ofNullable(TABLE.get(code));
  }

  public int accesses() {
    return second == Second.NONE ? 1 : 2;
  }

  public boolean returns() {
    return action != Action.WRITE && action != Action.ATOMIC;
  }

  public int arity() {
    if (action == Action.READ || action == Action.READ_SIGNED) {
      return second == Second.AT_SECOND_SOURCE ? 2 : 1;
    }
    return update != null && update.hasTwoOperands() ? 3 : 1 + accesses();
  }

  private static void atomic(int code, String name, AtomicOperation update) {
    add(code, name, Action.ATOMIC, 4, Second.NONE, update);
    add(RETURNING + code, name + "_RET", Action.ATOMIC_RETURNING, 4, Second.NONE, update);
  }

  private static void add(
      int code,
      String name,
      Action action,
      int size,
      Second second,
      @Nullable AtomicOperation update) {
    TABLE.put(code, new LdsOpcode("LDS_" + name, code, action, size, second, update));
  }
}
