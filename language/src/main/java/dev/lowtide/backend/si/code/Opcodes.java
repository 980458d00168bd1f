package dev.lowtide.backend.si.code;

import dev.lowtide.dag.Condition;
import java.util.List;

/** The opcodes that come in regular families: comparisons, loads, stores and atomics. */
public final class Opcodes {
  /** By the outcomes for which they hold: 1 less, 2 equal, 4 greater, 8 unordered. */
  private static final List<String> FLOAT_TESTS =
      List.of(
          "f", "lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq",
          "nlt", "tru");

  private static final List<String> SCALAR_TESTS = List.of("eq", "lg", "gt", "ge", "lt", "le");

  /** By number from the first of the family; a gap is an instruction that we do not use. */
  private static final List<String> BUFFER_ATOMICS =
      List.of(
          "swap", "cmpswap", "add", "sub", "", "smin", "umin", "smax", "umax", "and", "or", "xor",
          "inc", "dec");

  /** As above, each with the letter of its type. */
  private static final List<String> LOCAL_ATOMICS =
      List.of(
          "add u",
          "sub u",
          "",
          "inc u",
          "dec u",
          "min i",
          "max i",
          "min u",
          "max u",
          "and b",
          "or b",
          "xor b",
          "",
          "wrxchg b",
          "",
          "",
          "cmpst b");

  private Opcodes() {}

  private static int outcomes(Condition code) {
    return (code.holds(-1) ? 1 : 0)
        | (code.holds(0) ? 2 : 0)
        | (code.holds(1) ? 4 : 0)
        | (code.holdsUnordered() ? 8 : 0);
  }

  public static Opcode scalarCompare(Condition code) {
    String test = FLOAT_TESTS.get(outcomes(code));
    return new Opcode(
        "s_cmp_" + test + (code.isSigned() ? "_i32" : "_u32"),
        Format.SOPC,
        SCALAR_TESTS.indexOf(test) + (code.isSigned() ? 0 : 6));
  }

  public static Opcode vectorCompare(Condition code, int bits) {
    String test = code == Condition.NE ? "ne" : FLOAT_TESTS.get(outcomes(code));
    String type = code.isFloat() ? "_f" : code.isSigned() ? "_i" : "_u";
    int family = (code.isFloat() ? 0 : code.isSigned() ? 0x80 : 0xc0) + (bits == 64 ? 0x20 : 0);
    return new Opcode("v_cmp_" + test + type + bits, Format.VOPC, family + outcomes(code));
  }

  private static String dwords(int bytes) {
    return bytes == 4 ? "dword" : "dwordx" + bytes / 4;
  }

  private static int log2(int bytes) {
    return Integer.numberOfTrailingZeros(bytes);
  }

  public static Opcode scalarLoad(int bytes) {
    return new Opcode("s_load_" + dwords(bytes), Format.SMRD, log2(bytes) - 2);
  }

  public static Opcode bufferLoad(int bytes, boolean signed) {
    return bytes >= 4
        ? new Opcode("buffer_load_" + dwords(bytes), Format.MUBUF, 10 + log2(bytes))
        : new Opcode(
            "buffer_load_" + (signed ? "s" : "u") + (bytes == 1 ? "byte" : "short"),
            Format.MUBUF,
            6 + 2 * bytes + (signed ? 1 : 0));
  }

  public static Opcode bufferStore(int bytes) {
    return bytes >= 4
        ? new Opcode("buffer_store_" + dwords(bytes), Format.MUBUF, 26 + log2(bytes))
        : new Opcode(
            "buffer_store_" + (bytes == 1 ? "byte" : "short"), Format.MUBUF, 22 + 2 * bytes);
  }

  /** {@code operation} is a name such as {@code smin}. */
  public static Opcode bufferAtomic(String operation, int bytes) {
    return new Opcode(
        "buffer_atomic_" + operation + (bytes == 8 ? "_x2" : ""),
        Format.MUBUF,
        (bytes == 8 ? 80 : 48) + BUFFER_ATOMICS.indexOf(operation));
  }

  public static Opcode localLoad(int bytes, boolean signed) {
    return bytes >= 4
        ? new Opcode("ds_read_b" + 8 * bytes, Format.DS, bytes == 4 ? 54 : 118)
        : new Opcode(
            "ds_read_" + (signed ? "i" : "u") + 8 * bytes,
            Format.DS,
            55 + 2 * bytes + (signed ? 0 : 1));
  }

  /** Reads two dwords, at offsets that count dwords, or else rows of 64 of them. */
  public static Opcode localPairLoad(boolean inRows) {
    return inRows
        ? new Opcode("ds_read2st64_b32", Format.DS, 56)
        : new Opcode("ds_read2_b32", Format.DS, 55);
  }

  public static Opcode localStore(int bytes) {
    return new Opcode(
        "ds_write_b" + 8 * bytes, Format.DS, bytes == 8 ? 77 : bytes == 4 ? 13 : 29 + bytes);
  }

  /**
   * {@code operation} is a name and a type letter, such as {@code min i}. An exchange always
   * returns.
   */
  public static Opcode localAtomic(String operation, int bytes, boolean returns) {
    String name = "ds_" + operation.replace(" ", returns ? "_rtn_" : "_") + 8 * bytes;
    return new Opcode(
        name,
        Format.DS,
        LOCAL_ATOMICS.indexOf(operation) + (returns ? 32 : 0) + (bytes == 8 ? 64 : 0));
  }
}
