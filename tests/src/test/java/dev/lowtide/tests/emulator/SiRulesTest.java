package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.tier.Tier;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Breaks each of SI's rules, and expects to be told the instruction and the rule. */
class SiRulesTest {
  private static final String LOAD = "buffer_load_dword v2, off, s[8:11], 0;";

  private static void run(String body) {
    run(SiAssembly.kernels(List.of(body)), Tier.EVALUATOR);
  }

  private static void run(byte[] object, Tier tier) {
    SiAssembly.run(
        object,
        "k0",
        LaunchGrid.linear(1, 1),
        new int[3],
        LaunchOptions.of(1, 1000, false).withJunk(1),
        tier);
  }

  private static DynamicTest faults(GpuFault.Kind kind, String message, String body) {
    return DynamicTest.dynamicTest(
        message,
        () -> {
          byte[] object = SiAssembly.kernels(List.of(body));
          GpuFault fault = assertThrows(GpuFault.class, () -> run(object, Tier.EVALUATOR));
          for (Tier tier : Tier.values()) {
            assertEquals(
                fault.getMessage(),
                assertThrows(GpuFault.class, () -> run(object, tier)).getMessage(),
                tier.name());
          }
          assertEquals(kind, fault.kind(), fault.getMessage());
          assertTrue(
              fault.getMessage().replaceFirst(", at 0x\\w+:", ", at").contains(message),
              fault.getMessage());
        });
  }

  private static DynamicTest illegal(String message, String body) {
    return faults(GpuFault.Kind.ILLEGAL_CODE, message, body);
  }

  @TestFactory
  List<DynamicTest> waits() {
    return List.of(
        illegal(
            "v2 is read before its load is waited for: it needs s_waitcnt vmcnt(0), at v_mov_b32_e32 v3, v2",
            LOAD + "v_mov_b32 v3, v2"),
        illegal(
            "it needs s_waitcnt vmcnt(1)",
            LOAD + "buffer_load_dword v3, off, s[8:11], 0; s_waitcnt vmcnt(2); v_mov_b32 v4, v2"),
        illegal("v2 is overwritten before its load", LOAD + "v_mov_b32 v2, 0"),
        illegal(
            "s12 is read before its load is waited for: it needs s_waitcnt lgkmcnt(0)",
            "s_load_dword s12, s[8:9], 0; s_load_dword s13, s[8:9], 0; s_waitcnt lgkmcnt(1); s_mov_b32 s14, s12"),
        illegal(
            "v2 is read before its load is waited for: it needs s_waitcnt lgkmcnt(0)",
            "s_mov_b32 m0, -1; v_mov_b32 v1, 0; ds_read_b32 v2, v1; s_waitcnt vmcnt(0); v_mov_b32 v3, v2"),
        illegal(
            "v2 is read before",
            "s_cmp_eq_u32 0, 1; again:; v_mov_b32 v3, v2;" + LOAD + "s_cbranch_scc1 again"),
        illegal(
            "v0 is overwritten before a store has read it: it needs s_waitcnt expcnt(0)",
            "buffer_store_dword v0, off, s[8:11], 0; v_mov_b32 v0, 0"));
  }

  /** The assembler refuses some of these, so they are given as numbers. */
  @TestFactory
  List<DynamicTest> operands() {
    return List.of(
        illegal(
            "one scalar register or literal, and this one reads 2, at v_add_f32_e64 v0, s1, s2",
            ".long 0xd2060000, 0x00000401"),
        illegal("this one reads 2, at v_cndmask_b32_e32 v0, s1, v2, vcc", ".long 0x00000401"),
        illegal(
            "an integer operand has a float modifier, at v_and_b32_e64 v0, -v1, v2",
            ".long 0xd2360000, 0x20020501"),
        illegal("s[13:14] does not start at a multiple of 2", ".long 0xbe8d0480"),
        illegal("v[23:24] lies past the 24 VGPRs", "v_lshl_b64 v[23:24], v[0:1], 1"),
        illegal("s32 lies past the 32 SGPRs", "s_mov_b32 s32, 0"),
        illegal(
            "m0 limits the LDS to 0 of its 1024 bytes; set m0 to -1 first, at ds_write_b32 v0, v0",
            "ds_write_b32 v0, v0"),
        illegal("wider than an element", "buffer_store_dwordx2 v[0:1], off, s[0:3], s7"),
        illegal(
            "misaligned read of 4 bytes at offset 2",
            "buffer_load_dword v2, off, s[8:11], 0 offset:2"));
  }

  @TestFactory
  List<DynamicTest> faults() {
    GpuFault.Kind bounds = GpuFault.Kind.OUT_OF_BOUNDS;
    return List.of(
        faults(GpuFault.Kind.TRAP, "the kernel trapped, at s_trap 2", "s_trap 2"),
        faults(
            bounds,
            "at offset 1024 of local memory",
            "s_mov_b32 m0, -1; ds_write_b32 v0, v0 offset:1024"),
        faults(
            bounds,
            "of local memory",
            "s_mov_b32 m0, -1; v_mov_b32 v1, -4; ds_write_b32 v1, v0 offset:4"),
        faults(
            bounds,
            "of the wave's scratch memory",
            "buffer_store_dword v0, off, s[0:3], s7 offset:16"),
        faults(bounds, "which is in no buffer", "s_mov_b64 s[8:9], 0;" + LOAD),
        faults(
            bounds,
            "the kernel's arguments, which is read-only",
            "s_mov_b64 s[8:9], s[4:5]; buffer_store_dword v0, off, s[8:11], 0"),
        faults(
            bounds,
            "read of 16 bytes at offset 8",
            "buffer_load_dwordx4 v[4:7], off, s[8:11], 0 offset:8"),
        faults(bounds, "m0 selects register 24", "s_mov_b32 m0, 20; v_movrels_b32 v1, v4"),
        faults(bounds, "where there is no instruction", "s_setpc_b64 s[8:9]"));
  }

  @Test
  void aWidenedLoadMayRunPastTheEnd() {
    byte[] object =
        SiAssembly.kernels(
            List.of(
                "buffer_load_dwordx4 v[4:7], off, s[8:11], 0; s_waitcnt vmcnt(0); buffer_store_dword v6, off, s[8:11], 0"));
    assertArrayEquals(
        new int[] {3, 2, 3},
        SiAssembly.run(
            object,
            "k0",
            LaunchGrid.linear(1, 1),
            new int[] {1, 2, 3},
            LaunchOptions.of(1, 100, false),
            Tier.EVALUATOR));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      image_sample_lz v0, v[2:3], s[8:15], s[16:19] dmask:0x1 | unsupported instruction image_sample_lz
      v_interp_p1_f32 v1, v0, attr0.x                         | unsupported instruction v_interp_p1_f32
      ds_add_u32 v0, v1 gds                                   | unsupported instruction ds_add_u32 on the GDS
      s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1; v_mullit_f32 v0, v0, v0, v0 | unsupported rounding mode
      s_mov_b32 s0, f@abs32@lo; s_mov_b32 s1, f@abs32@hi; s_swappc_b64 s[2:3], s[0:1] | calls f, which the object does not define
      """)
  void whatIsNotModelledIsNamed(String body, String message) {
    String actual = assertThrows(BadObjectException.class, () -> run(body)).getMessage();
    assertTrue(actual.contains(message), actual);
  }
}
