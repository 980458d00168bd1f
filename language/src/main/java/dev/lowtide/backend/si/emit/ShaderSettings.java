package dev.lowtide.backend.si.emit;

import dev.lowtide.backend.si.code.ShaderRegisters;
import dev.lowtide.base.Shader;
import java.util.ArrayList;
import java.util.List;

/** A shader has no header, so {@code .AMDGPU.config} says all that the driver needs. */
final class ShaderSettings {
  private static final int SPI_SHADER_PGM_RSRC2_PS = 0xb02c;
  private static final int SPI_PS_INPUT_ENA = 0x286cc;
  private static final int SPI_PS_INPUT_ADDR = 0x286d0;
  private static final int SPI_TMPRING_SIZE = 0x286e8;

  /**
   * The fields of PGM_RSRC1 that count registers. The driver adds a graphics stage's float mode.
   */
  private static final int REGISTER_COUNTS = 0x3ff;

  private ShaderSettings() {}

  /** Registers and their values, in turn, given those that the code would have as a kernel. */
  static List<Integer> of(ShaderRegisters registers, List<Integer> compute) {
    Shader.Stage stage = registers.shader().stage();
    int resources =
        switch (stage) {
          case PS -> 0xb028;
          case VS -> 0xb128;
          case GS -> 0xb228;
          case ES -> 0xb328;
          case HS -> 0xb428;
          case LS -> 0xb528;
          case CS -> compute.getFirst();
        };
    if (stage == Shader.Stage.CS) {
      return compute;
    }
    List<Integer> settings =
        new ArrayList<>(
            List.of(
                resources, compute.get(1) & REGISTER_COUNTS, SPI_TMPRING_SIZE, compute.getLast()));
    if (stage == Shader.Stage.PS) {
      settings.addAll(
          List.of(
              SPI_SHADER_PGM_RSRC2_PS,
              0,
              SPI_PS_INPUT_ENA,
              registers.enabled(),
              SPI_PS_INPUT_ADDR,
              registers.allocated()));
    }
    return settings;
  }
}
