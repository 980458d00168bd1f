package dev.lowtide.emulator.si.decode;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The names of the instructions that the emulator does not model, for saying so. */
final class Unmodelled {
  private static final List<String> TRANSFERS =
      List.of(
          "load",
          "load_mip",
          "load_pck",
          "load_pck_sgn",
          "load_mip_pck",
          "load_mip_pck_sgn",
          "6",
          "7",
          "store",
          "store_mip",
          "store_pck",
          "store_mip_pck",
          "12",
          "13",
          "get_resinfo");
  private static final List<String> ATOMICS =
      List.of(
          "swap",
          "cmpswap",
          "add",
          "sub",
          "rsub",
          "smin",
          "umin",
          "smax",
          "umax",
          "and",
          "or",
          "xor",
          "inc",
          "dec",
          "fcmpswap",
          "fmin",
          "fmax");
  private static final List<String> LEVELS =
      List.of("", "_cl", "_d", "_d_cl", "_l", "_b", "_b_cl", "_lz");
  private static final List<String> WAVE_SYNC =
      List.of("init", "sema_v", "sema_br", "sema_p", "barrier");

  private Unmodelled() {}

  /** The instructions of SI that LLVM does not know, by their first dword. */
  static Optional<String> rarity(int dword) {
    boolean isLong = dword >>> 26 == 0b110100;
    int vector =
        isLong ? dword >>> 17 & 0x1ff : dword >>> 25 == 0x3f ? 0x180 + (dword >>> 9 & 0xff) : -1;
    int scalar = dword >>> 23 == 0x17d ? dword >>> 8 & 0xff : -1;
    int buffer = dword >>> 26 == 0b111000 ? dword >>> 18 & 0x7f : -1;
    return Stream.of(
            Map.entry("s_getreg_regrd_b32", dword >>> 23 == 0x174),
            Map.entry("s_mov_regrd_b32", scalar == 0x33),
            Map.entry("s_mov_fed_b32", scalar == 0x35),
            Map.entry("v_mov_fed_b32", vector == 0x189),
            Map.entry("v_qsad_u8", vector == 0x172),
            Map.entry("buffer_atomic_rsub", buffer == 0x34),
            Map.entry("buffer_atomic_rsub_x2", buffer == 0x54))
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  static String interpolation(int code) {
    return "v_interp_" + List.of("p1", "p2", "mov", "3").get(code) + "_f32";
  }

  static String image(int code) {
    if (code < TRANSFERS.size()) {
      return "image_" + TRANSFERS.get(code);
    }
    if (code < 32) {
      return "image_atomic_" + ATOMICS.get(code - TRANSFERS.size());
    }
    if (code < 96) {
      return (code < 64 ? "image_sample" : "image_gather4")
          + ((code & 8) != 0 ? "_c" : "")
          + LEVELS.get(code & 7)
          + ((code & 16) != 0 ? "_o" : "");
    }
    return code == 96
        ? "image_get_lod"
        : "image_sample"
            + ((code & 2) != 0 ? "_c" : "")
            + "_cd"
            + LEVELS.get(code & 1)
            + ((code & 4) != 0 ? "_o" : "");
  }

  static Optional<String> globalDataShare(int code) {
    if (code >= 25 && code < 25 + WAVE_SYNC.size()) {
      return Optional.of("ds_gws_" + WAVE_SYNC.get(code - 25));
    }
    return code == 63 ? Optional.of("ds_ordered_count") : Optional.empty();
  }
}
