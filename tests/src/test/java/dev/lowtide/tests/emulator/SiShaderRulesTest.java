package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The emulator refuses the shaders that the hardware would get wrong. */
class SiShaderRulesTest {
  private static final String SHADER =
      """
      .section .AMDGPU.config
      .long 0xb028, 0, 0x286cc, %s, 0x286d0, %s
      .text
      .globl main
      .type main,@function
      main:
      %s
      .size main, . - main
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1     | 1     | exp mrt0 v0, off, off, off done; v_mov_b32 v0, 0 | v0 is overwritten before an export has read it: it needs s_waitcnt expcnt(0)
      1     | 1     | exp mrt0 v1, off, off, off; exp mrt1 v0, off, off, off; s_waitcnt expcnt(1); v_mov_b32 v0, 0 | expcnt(0)
      1     | 1     | exp mrt0 v4, off, off, off done | lies past the 4 VGPRs
      1     | 1     | s_mov_b32 m0, -1; ds_read_b32 v0, v0 | v0 is read before its load is waited for
      0x100 | 0x100 | s_nop 0 | enables no interpolation mode
      0x810 | 0x810 | s_nop 0 | without a perspective mode
      3     | 1     | s_nop 0 | gives no registers
      """)
  void refuses(String enabled, String allocated, String code, String message) {
    GpuFault fault = assertThrows(GpuFault.class, () -> run(enabled, allocated, code));
    assertEquals(GpuFault.Kind.ILLEGAL_CODE, fault.kind());
    assertTrue(fault.getMessage().contains(message), fault.getMessage());
  }

  @Test
  void anExportReadsItsRegisterBeforeTheWaitEnds() {
    assertEquals(
        List.of((byte) 7, (byte) 9),
        run(
            "1",
            "1",
            "v_mov_b32 v0, 7; exp mrt0 v0, off, off, off done; s_waitcnt expcnt(0); v_mov_b32 v0, 9"));
  }

  /** The first byte of the export to mrt0, and the one that is returned in v0. */
  private static List<Byte> run(String enabled, String allocated, String code) {
    byte[] exported = new byte[16];
    byte[] returned = new byte[4];
    var one = new LaunchGrid.Xyz(1, 1, 1);
    GpuObject.load(
            SiAssembly.assemble(SHADER.formatted(enabled, allocated, code.replace(';', '\n'))))
        .launch(
            "main",
            new LaunchGrid(1, one, one, new LaunchGrid.Xyz(0, 0, 0)),
            List.of(
                new KernelArgument.Local(16),
                new Attachment.Export("mrt0", exported),
                new Attachment.Result(
                    returned, List.of(new Attachment.Field(0, 32, Attachment.Fill.JUNK, false)))),
            LaunchOptions.of(1, 100, false));
    return List.of(exported[0], returned[0]);
  }
}
