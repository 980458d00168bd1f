package dev.lowtide.emulator.si.isa;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A DS instruction.
 *
 * @param size the bytes at one address
 * @param stride for an instruction with two addresses, the unit of their offsets in bytes; else 0
 * @param update what an atomic does
 */
public record LocalOpcode(
    String name, Action action, int size, int stride, @Nullable AtomicOperation update)
    implements Opcode {
  /** What an instruction does with the LDS. */
  public enum Action {
    READ,
    READ_SIGNED,
    WRITE,
    ATOMIC,
    ATOMIC_RETURNING,
    /** An atomic whose operand comes from a second address. */
    ATOMIC_FROM_MEMORY,
    /** Moves values between lanes, and touches no memory. */
    SWIZZLE,
    /** Adds the number of active lanes to a counter. */
    APPEND,
    CONSUME
  }

  private static final int RETURNING = 32;
  private static final int WIDE = 64;
  private static final int FROM_MEMORY = 128;
  private static final Map<Integer, LocalOpcode> TABLE = new HashMap<>();

  static {
    atomic(0, "ADD", "U", AtomicOperation.ADD);
    atomic(1, "SUB", "U", AtomicOperation.SUBTRACT);
    atomic(2, "RSUB", "U", AtomicOperation.REVERSE_SUBTRACT);
    atomic(3, "INC", "U", AtomicOperation.INCREMENT);
    atomic(4, "DEC", "U", AtomicOperation.DECREMENT);
    atomic(5, "MIN", "I", AtomicOperation.MIN_SIGNED);
    atomic(6, "MAX", "I", AtomicOperation.MAX_SIGNED);
    atomic(7, "MIN", "U", AtomicOperation.MIN_UNSIGNED);
    atomic(8, "MAX", "U", AtomicOperation.MAX_UNSIGNED);
    atomic(9, "AND", "B", AtomicOperation.AND);
    atomic(10, "OR", "B", AtomicOperation.OR);
    atomic(11, "XOR", "B", AtomicOperation.XOR);
    atomic(12, "MSKOR", "B", AtomicOperation.MASKED_OR);
    atomic(16, "CMPST", "B", AtomicOperation.COMPARE_STORE);
    atomic(17, "CMPST", "F", AtomicOperation.COMPARE_STORE_FLOAT);
    atomic(18, "MIN", "F", AtomicOperation.MIN_FLOAT);
    atomic(19, "MAX", "F", AtomicOperation.MAX_FLOAT);
    transfer(13, "WRITE", "", Action.WRITE, null);
    transfer(45, "WRXCHG", "_RTN", Action.ATOMIC_RETURNING, AtomicOperation.EXCHANGE);
    transfer(54, "READ", "", Action.READ, null);
    bothWidths(
        FROM_MEMORY + 13, "WRITE_SRC2_B", Action.ATOMIC_FROM_MEMORY, 0, AtomicOperation.EXCHANGE);
    single(30, "WRITE_B8", Action.WRITE, 1);
    single(31, "WRITE_B16", Action.WRITE, 2);
    single(53, "SWIZZLE_B32", Action.SWIZZLE, 4);
    single(57, "READ_I8", Action.READ_SIGNED, 1);
    single(58, "READ_U8", Action.READ, 1);
    single(59, "READ_I16", Action.READ_SIGNED, 2);
    single(60, "READ_U16", Action.READ, 2);
    single(61, "CONSUME", Action.CONSUME, 4);
    single(62, "APPEND", Action.APPEND, 4);
  }

  public static Optional<LocalOpcode> of(int code) {
    return Optional.ofNullable(TABLE.get(code));
  }

  public int dwords() {
    return Math.ceilDiv(size, 4);
  }

  public int addresses() {
    return stride == 0 ? 1 : 2;
  }

  public boolean hasResult() {
    return action != Action.WRITE && action != Action.ATOMIC && action != Action.ATOMIC_FROM_MEMORY;
  }

  public int dataOperands() {
    if (action != Action.WRITE && action != Action.ATOMIC && action != Action.ATOMIC_RETURNING) {
      return 0;
    }
    return update != null && update.hasTwoOperands() ? 2 : addresses();
  }

  private static void atomic(int code, String name, String type, AtomicOperation update) {
    bothWidths(code, name + "_" + type, Action.ATOMIC, 0, update);
    bothWidths(RETURNING + code, name + "_RTN_" + type, Action.ATOMIC_RETURNING, 0, update);
    if (!update.hasTwoOperands()) {
      bothWidths(FROM_MEMORY + code, name + "_SRC2_" + type, Action.ATOMIC_FROM_MEMORY, 0, update);
    }
  }

  /** The forms with one address, with two, and with two that lie 64 times as far apart. */
  private static void transfer(
      int code, String name, String suffix, Action action, @Nullable AtomicOperation update) {
    bothWidths(code, name + suffix + "_B", action, 0, update);
    bothWidths(code + 1, name + "2" + suffix + "_B", action, 1, update);
    bothWidths(code + 2, name + "2ST64" + suffix + "_B", action, 64, update);
  }

  private static void bothWidths(
      int code, String name, Action action, int elements, @Nullable AtomicOperation update) {
    TABLE.put(code, new LocalOpcode("DS_" + name + 32, action, 4, 4 * elements, update));
    TABLE.put(code + WIDE, new LocalOpcode("DS_" + name + 64, action, 8, 8 * elements, update));
  }

  private static void single(int code, String name, Action action, int size) {
    TABLE.put(code, new LocalOpcode("DS_" + name, action, size, 0, null));
  }
}
