package dev.lowtide.emulator.elf;

import dev.lowtide.emulator.BadObjectException;

/**
 * The {@code R_AMDGPU_*} relocations. Each stores part of an address, or of a distance from its own
 * place.
 */
public enum RelocationType {
  ABS32_LO(1, "@abs32@lo"),
  ABS32_HI(2, "@abs32@hi"),
  ABS64(3, ""),
  REL32(4, "@rel32"),
  REL64(5, "@rel64"),
  ABS32(6, ""),
  GOTPCREL(7, "@gotpcrel"),
  GOTPCREL32_LO(8, "@gotpcrel32@lo"),
  GOTPCREL32_HI(9, "@gotpcrel32@hi"),
  REL32_LO(10, "@rel32@lo"),
  REL32_HI(11, "@rel32@hi");

  private final int number;
  private final String suffix;

  RelocationType(int number, String suffix) {
    this.number = number;
    this.suffix = suffix;
  }

  static RelocationType of(long number) {
    for (RelocationType type : values()) {
      if (type.number == number) {
        return type;
      }
    }
    throw new BadObjectException("unsupported relocation type " + number);
  }

  /** What follows the symbol's name in assembly. */
  public String suffix() {
    return suffix;
  }

  public int size() {
    return this == ABS64 || this == REL64 ? 8 : 4;
  }

  boolean isRelative() {
    return this == REL32
        || this == REL64
        || this == REL32_LO
        || this == REL32_HI
        || usesOffsetTable();
  }

  boolean usesOffsetTable() {
    return this == GOTPCREL || this == GOTPCREL32_LO || this == GOTPCREL32_HI;
  }

  boolean isHighHalf() {
    return this == ABS32_HI || this == REL32_HI || this == GOTPCREL32_HI;
  }
}
