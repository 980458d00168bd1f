package dev.lowtide.backend.common;

/**
 * Consecutive dwords of registers that have no numbers yet. R600's are numbered four to a GPR.
 * Variables compare by identity.
 */
public final class Variable {
  /** How a variable may be placed. */
  public enum Kind {
    ORDINARY,
    /** It has its register from the start. */
    FIXED,
    /** It has its register from the start, and keeps it throughout. */
    RESERVED,
    /** It carries a spilled value to or from one instruction. */
    SPILL_TEMPORARY,
    /** Its lanes hold spilled SGPRs whatever the exec mask is, so nothing shares its register. */
    SPILL_LANES
  }

  private final int id;
  private final Bank bank;
  private final int size;
  private final int alignment;
  private final Kind kind;
  private int register = -1;

  /** The number of the first register must be a multiple of {@code alignment}. */
  public Variable(int id, Bank bank, int size, int alignment, Kind kind) {
    this.id = id;
    this.bank = bank;
    this.size = size;
    this.alignment = alignment;
    this.kind = kind;
  }

  /** Variables are numbered in the order of their making. */
  public int id() {
    return id;
  }

  public Bank bank() {
    return bank;
  }

  public int size() {
    return size;
  }

  public int alignment() {
    return alignment;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isPinned() {
    return kind == Kind.FIXED || kind == Kind.RESERVED;
  }

  /** The number of the first register, or -1. */
  public int register() {
    return register;
  }

  public void setRegister(int register) {
    this.register = register;
  }

  /** Cheaper than an identity hash, which the JVM makes in a call of its own. */
  @Override
  public int hashCode() {
    return id;
  }
}
