package dev.lowtide.target.si.code;

/** Consecutive registers that have no numbers yet. Variables compare by identity. */
public final class Variable {
  /** The operand codes of the special scalar registers. */
  public static final int VCC = 106;

  public static final int M0 = 124;
  public static final int EXEC = 126;

  /** How a variable may be placed. */
  public enum Kind {
    ORDINARY,
    /** It is in VCC if that is free, which allows the short encodings. */
    MASK,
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
  private final Kind kind;
  private int register = -1;

  Variable(int id, Bank bank, int size, Kind kind) {
    this.id = id;
    this.bank = bank;
    this.size = size;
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

  public Kind kind() {
    return kind;
  }

  public boolean isPinned() {
    return kind == Kind.FIXED || kind == Kind.RESERVED;
  }

  /** What the number of the first register must be a multiple of. */
  public int alignment() {
    return bank == Bank.SCALAR ? Math.min(Integer.highestOneBit(2 * size - 1), 4) : 1;
  }

  /** The number of the first register, or -1. */
  public int register() {
    return register;
  }

  public void setRegister(int register) {
    this.register = register;
  }

  public Operand.Register whole() {
    return new Operand.Register(this, 0, size);
  }
}
