package dev.lowtide.emulator.si.isa;

/** The one instruction of the EXP encoding. */
public enum ExportOpcode implements Opcode {
  EXP;

  /** The assembler's name for a value of the target field. */
  public static String target(int code) {
    if (code >= 32) {
      return "param" + (code - 32);
    }
    return switch (code) {
      case 8 -> "mrtz";
      case 9 -> "null";
      case 12, 13, 14, 15 -> "pos" + (code - 12);
      default -> (code < 8 ? "mrt" : "invalid_target_") + code;
    };
  }
}
