package dev.lowtide.emulator;

/**
 * What a kernel's header asks of the chip.
 *
 * @param scalarRegisters SGPRs, as they are allotted; R600 has none
 * @param vectorRegisters VGPRs, as they are allotted, or R600's GPRs
 * @param localBytes of a work-group, without its arguments
 * @param scratchBytes of a work-item
 */
public record Resources(
    Isa isa,
    int scalarRegisters,
    int vectorRegisters,
    long localBytes,
    int scratchBytes,
    long codeBytes) {
  /** A SIMD has 256, of which R600's driver keeps two sets of four as clause temporaries. */
  public static final int R600_GPRS = 248;

  public static final int SI_VGPRS = 256;
  public static final int SI_SIMDS = 4;

  private static final int SI_SGPRS = 512;
  private static final int WAVES_OF_A_GROUP = 4;

  /**
   * How many waves fit on a compute unit, in groups of 256 work-items. SI has four SIMDs for ten
   * waves each, and 64 KiB of LDS. Cypress has one SIMD, 32 KiB, and 496 waves for its 20 units.
   */
  public int waves() {
    int vectors = Math.max(1, vectorRegisters);
    int byRegisters =
        isa == Isa.SI
            ? SI_SIMDS * Math.min(10, Math.min(SI_VGPRS / vectors, SI_SGPRS / scalarRegisters))
            : Math.min(496 / 20, R600_GPRS / vectors);
    long groups = (isa == Isa.SI ? 65536 : 32768) / Math.max(1, localBytes);
    return (int) Math.min(byRegisters, WAVES_OF_A_GROUP * groups);
  }
}
