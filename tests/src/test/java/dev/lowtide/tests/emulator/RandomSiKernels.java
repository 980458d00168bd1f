package dev.lowtide.tests.emulator;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Race-free kernels in which masks, scalars, memory and lanes depend on one another in every way
 * that generated code must respect.
 */
final class RandomSiKernels {
  /**
   * V is a VGPR, W a pair of them, S an SGPR, M a mask, and N a small number. v1 is the lane's
   * address in the LDS and the buffer.
   */
  private static final List<String> TEMPLATES =
      List.of(
          "v_add_i32 V, vcc, V, V",
          "v_sub_i32_e64 V, M, S, V",
          "v_addc_u32 V, vcc, V, V, vcc",
          "v_subb_u32_e64 V, M, V, V, M",
          "v_mov_b32 V, S",
          "v_xor_b32 V, V, V",
          "v_mul_lo_u32 V, V, V",
          "v_bfe_i32 V, V, N, N",
          "v_lshl_b64 W, W, N",
          "v_mac_f32 V, V, V",
          "v_mul_f64 W, W, W",
          "v_cvt_f32_u32 V, V",
          "v_cmp_lt_u32_e64 M, V, V",
          "v_cmp_gt_f32_e64 M, -V, S",
          "v_cmp_lt_i64_e64 M, W, W",
          "v_cndmask_b32_e64 V, V, V, M",
          "v_cndmask_b32_e64 V, N, V, M",
          "v_or_b32 V, vcc_lo, V",
          "v_mbcnt_lo_u32_b32 V, S, V",
          "s_add_u32 S, S, S",
          "s_addc_u32 S, S, N",
          "s_xor_b64 M, M, M",
          "s_cselect_b64 M, M, M",
          "s_bcnt1_i32_b64 S, M",
          "s_mov_b32 vcc_hi, S",
          "v_readlane_b32 S, V, N",
          "v_readfirstlane_b32 S, V",
          "v_writelane_b32 V, S, N",
          "s_or_b64 exec, exec, M",
          "s_not_b64 exec, exec",
          "s_and_saveexec_b64 M, M",
          "v_cmpx_le_u32 vcc, V, V",
          "s_mov_b64 exec, -1",
          "ds_write_b32 v1, V",
          "ds_write_b32 v20, V",
          "ds_read_b32 V, v20; s_waitcnt lgkmcnt(0)",
          "ds_add_rtn_u32 V, v21, V; s_waitcnt lgkmcnt(0)",
          "buffer_store_dword V, v1, s[8:11], 0 offen; s_waitcnt 0",
          "buffer_load_dword V, v[20:21], s[8:11], 0 addr64; s_waitcnt 0",
          "buffer_store_dword V, off, s[0:3], s7; s_waitcnt 0",
          "buffer_load_dword V, off, s[0:3], s7; s_waitcnt 0");

  private static final Pattern PLACEHOLDER = Pattern.compile("\\b[VWSMN]\\b");

  /** How many ints the kernels' buffer needs. They run as one wave. */
  static final int BUFFER_INTS = 64 * 5;

  private RandomSiKernels() {}

  static String body(long seed) {
    Random random = new Random(seed);
    StringBuilder code =
        new StringBuilder(
            "s_mov_b32 m0, -1; v_lshlrev_b32 v1, 2, v0; v_xor_b32 v20, 20, v1; v_mov_b32 v21, 0; s_mov_b32 s28, 3\n");
    code.append("loop").append(seed).append(":\n");
    for (int block = 0; block < 3; block++) {
      String label = "skip" + seed + "_" + block;
      code.append(instructions(random, 12))
          .append(List.of("s_cbranch_execz ", "s_cbranch_vccz ", "s_cbranch_scc1 ").get(block))
          .append(label)
          .append('\n');
      code.append(instructions(random, 6)).append(label).append(":\n");
    }
    code.append("s_sub_u32 s28, s28, 1; s_cbranch_scc0 loop")
        .append(seed)
        .append("; s_mov_b64 exec, -1; v_lshlrev_b32 v22, 4, v0\n");
    return code.append("buffer_store_dwordx4 v[2:5], v22, s[8:11], 0 offen offset:256").toString();
  }

  private static String instructions(Random random, int count) {
    return Stream.generate(
            () ->
                PLACEHOLDER
                        .matcher(TEMPLATES.get(random.nextInt(TEMPLATES.size())))
                        .replaceAll(match -> operand(match.group(), random))
                    + "\n")
        .limit(count)
        .collect(Collectors.joining());
  }

  private static String operand(String kind, Random random) {
    int vgpr = random.nextInt(2, 9);
    return switch (kind) {
      case "V" -> "v" + vgpr;
      case "W" -> "v[" + vgpr + ":" + (vgpr + 1) + "]";
      case "S" -> "s" + random.nextInt(12, 18);
      case "M" -> List.of("vcc", "s[12:13]", "s[14:15]").get(random.nextInt(3));
      default -> Integer.toString(random.nextInt(64));
    };
  }
}
