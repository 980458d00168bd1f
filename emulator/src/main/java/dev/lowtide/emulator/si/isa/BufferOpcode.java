package dev.lowtide.emulator.si.isa;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A MUBUF or MTBUF instruction.
 *
 * @param size the bytes that one lane moves; four for each component of a formatted access
 * @param update what an atomic does
 */
public record BufferOpcode(String name, Action action, int size, @Nullable AtomicOperation update)
    implements Opcode {
  /** What an instruction does with memory. */
  public enum Action {
    LOAD,
    LOAD_SIGNED,
    STORE,
    LOAD_FORMATTED,
    STORE_FORMATTED,
    ATOMIC,
    FLUSH_CACHE
  }

  private static final Map<Integer, BufferOpcode> UNTYPED = new HashMap<>();

  static {
    for (int code = 0; code < 8; code++) {
      UNTYPED.put(code, formatted("BUFFER", code));
    }
    plain(8, "LOAD_UBYTE", Action.LOAD, 1);
    plain(9, "LOAD_SBYTE", Action.LOAD_SIGNED, 1);
    plain(10, "LOAD_USHORT", Action.LOAD, 2);
    plain(11, "LOAD_SSHORT", Action.LOAD_SIGNED, 2);
    plain(12, "LOAD_DWORD", Action.LOAD, 4);
    plain(13, "LOAD_DWORDX2", Action.LOAD, 8);
    plain(14, "LOAD_DWORDX4", Action.LOAD, 16);
    plain(24, "STORE_BYTE", Action.STORE, 1);
    plain(26, "STORE_SHORT", Action.STORE, 2);
    plain(28, "STORE_DWORD", Action.STORE, 4);
    plain(29, "STORE_DWORDX2", Action.STORE, 8);
    plain(30, "STORE_DWORDX4", Action.STORE, 16);
    plain(112, "WBINVL1_SC", Action.FLUSH_CACHE, 0);
    plain(113, "WBINVL1", Action.FLUSH_CACHE, 0);
    atomic(48, "SWAP", AtomicOperation.EXCHANGE);
    atomic(49, "CMPSWAP", AtomicOperation.COMPARE_STORE);
    atomic(50, "ADD", AtomicOperation.ADD);
    atomic(51, "SUB", AtomicOperation.SUBTRACT);
    atomic(53, "SMIN", AtomicOperation.MIN_SIGNED);
    atomic(54, "UMIN", AtomicOperation.MIN_UNSIGNED);
    atomic(55, "SMAX", AtomicOperation.MAX_SIGNED);
    atomic(56, "UMAX", AtomicOperation.MAX_UNSIGNED);
    atomic(57, "AND", AtomicOperation.AND);
    atomic(58, "OR", AtomicOperation.OR);
    atomic(59, "XOR", AtomicOperation.XOR);
    atomic(60, "INC", AtomicOperation.INCREMENT);
    atomic(61, "DEC", AtomicOperation.DECREMENT);
    atomic(62, "FCMPSWAP", AtomicOperation.COMPARE_STORE_FLOAT);
    atomic(63, "FMIN", AtomicOperation.MIN_FLOAT);
    atomic(64, "FMAX", AtomicOperation.MAX_FLOAT);
  }

  public static Optional<BufferOpcode> untyped(int code) {
    return Optional.ofNullable(UNTYPED.get(code));
  }

  /** The MTBUF instruction with a number below 8. */
  public static BufferOpcode typed(int code) {
    return formatted("TBUFFER", code);
  }

  /** Whether the instruction names its format, instead of taking it from the descriptor. */
  public boolean isTyped() {
    return name.startsWith("T");
  }

  /** How many registers hold the data. */
  public int dataDwords() {
    return Math.ceilDiv(size, 4) * (update != null && update.hasTwoOperands() ? 2 : 1);
  }

  public boolean loads() {
    return action == Action.LOAD || action == Action.LOAD_SIGNED || action == Action.LOAD_FORMATTED;
  }

  private static BufferOpcode formatted(String prefix, int code) {
    int components = code % 4 + 1;
    String name =
        prefix + (code < 4 ? "_LOAD" : "_STORE") + "_FORMAT_" + "XYZW".substring(0, components);
    return new BufferOpcode(
        name, code < 4 ? Action.LOAD_FORMATTED : Action.STORE_FORMATTED, 4 * components, null);
  }

  private static void plain(int code, String name, Action action, int size) {
    UNTYPED.put(code, new BufferOpcode("BUFFER_" + name, action, size, null));
  }

  private static void atomic(int code, String name, AtomicOperation update) {
    UNTYPED.put(code, new BufferOpcode("BUFFER_ATOMIC_" + name, Action.ATOMIC, 4, update));
    UNTYPED.put(
        code + 32, new BufferOpcode("BUFFER_ATOMIC_" + name + "_X2", Action.ATOMIC, 8, update));
  }
}
