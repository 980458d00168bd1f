package dev.lowtide.emulator.r600.decode;

import dev.lowtide.emulator.BadObjectException;
import java.util.List;

/**
 * Names the instructions that the emulator does not model. Each table reads "hexadecimal number,
 * name" over and over.
 */
final class Unmodelled {
  private static final String CONTROL_FLOW =
      """
      03 GDS 04 LOOP_START 07 LOOP_START_NO_AL 12 CALL 14 RETURN 15 EMIT_VERTEX 16 EMIT_CUT_VERTEX
      17 CUT_VERTEX 18 KILL 1d JUMPTABLE 1e GLOBAL_WAVE_SYNC 52 MEM_RING 55 MEM_EXPORT
      58 MEM_RING1 59 MEM_RING2 5a MEM_RING3 5b MEM_EXPORT_COMBINED 5c MEM_RAT_COMBINED_CACHELESS""";

  private static final String TWO_SOURCES =
      """
      24 PRED_SET_INV 25 PRED_SET_POP 26 PRED_SET_CLR 27 PRED_SET_RESTORE 28 PRED_SETE_PUSH 29 PRED_SETGT_PUSH
      2a PRED_SETGE_PUSH 2b PRED_SETNE_PUSH 2c KILLE 2d KILLGT 2e KILLGE 2f KILLNE 40 KILLGT_UINT 41 KILLGE_UINT
      46 KILLE_INT 47 KILLGT_INT 48 KILLGE_INT 49 KILLNE_INT 4a PRED_SETE_PUSH_INT 4b PRED_SETGT_PUSH_INT
      4c PRED_SETGE_PUSH_INT 4d PRED_SETNE_PUSH_INT 4e PRED_SETLT_PUSH_INT 4f PRED_SETLE_PUSH_INT 55 GROUP_SEQ_BEGIN
      56 GROUP_SEQ_END 57 SET_MODE 58 SET_CF_IDX0 59 SET_CF_IDX1 5a SET_LDS_SIZE 93 RECIP_INT 95 RECIP_64
      96 RECIP_CLAMPED_64 97 RECIPSQRT_64 98 RECIPSQRT_CLAMPED_64 99 SQRT_64 ae FLT_TO_UINT4 b4 OFFSET_TO_FLT b8 SETE_64
      b9 SETNE_64 ba SETGT_64 bb SETGE_64 bc MIN_64 bd MAX_64 c0 CUBE c1 MAX4 c4 FREXP_64 c5 LDEXP_64 c6 FRACT_64
      c7 PRED_SETGT_64 c8 PRED_SETE_64 c9 PRED_SETGE_64 ca MUL_64 cb ADD_64 cd FLT64_TO_FLT32 ce FLT32_TO_FLT64
      d1 MUL_PREV d2 MUL_IEEE_PREV d3 ADD_PREV d4 MULADD_PREV d5 MULADD_IEEE_PREV d6 INTERP_XY d7 INTERP_ZW d8 INTERP_X
      d9 INTERP_Z da STORE_FLAGS db LOAD_STORE_FLAGS dc LDS_1A dd LDS_1A1D df LDS_2A e0 INTERP_LOAD_P0
      e1 INTERP_LOAD_P10 e2 INTERP_LOAD_P20""";

  private static final String FETCHES =
      """
      01 VTX_SEMANTIC 02 MEM_READ 03 TEX_LD 04 TEX_GET_TEXTURE_RESINFO 05 TEX_GET_NUMBER_OF_SAMPLES 06 TEX_GET_LOD
      07 TEX_GET_GRADIENTS_H 08 TEX_GET_GRADIENTS_V 09 TEX_SET_TEXTURE_OFFSETS 0a TEX_KEEP_GRADIENTS
      0b TEX_SET_GRADIENTS_H 0c TEX_SET_GRADIENTS_V 0e GET_BUFFER_RESINFO 10 TEX_SAMPLE 11 TEX_SAMPLE_L 12 TEX_SAMPLE_LB
      13 TEX_SAMPLE_LZ 14 TEX_SAMPLE_G 15 TEX_GATHER4 16 TEX_SAMPLE_G_LB 17 TEX_GATHER4_O 18 TEX_SAMPLE_C
      19 TEX_SAMPLE_C_L 1a TEX_SAMPLE_C_LB 1b TEX_SAMPLE_C_LZ 1c TEX_SAMPLE_C_G 1d TEX_GATHER4_C 1e TEX_SAMPLE_C_G_LB
      1f TEX_GATHER4_C_O""";

  private Unmodelled() {}

  static BadObjectException controlFlow(int number, int at) {
    return number >> 4 == 4 ? named("MEM_STREAM", at) : lookUp(CONTROL_FLOW, "CF", number, at);
  }

  static BadObjectException alu(int number, boolean hasThreeSources, int at) {
    return lookUp(hasThreeSources ? "09 CNDNE_64 0a FMA_64" : TWO_SOURCES, "ALU", number, at);
  }

  static BadObjectException lds(int number, int at) {
    return lookUp("0f LDS_WRITE2 2f LDS_XCHG2_RET 35 LDS_READWRITE_RET", "LDS", number, at);
  }

  static BadObjectException rat(int number, int at) {
    return lookUp(
        "01 STORE_TYPED 03 STORE_RAW_FDENORM 06 CMPXCHG_FDENORM 23 XCHG_FDENORM_RTN 26 CMPXCHG_FDENORM_RTN",
        "RAT",
        number,
        at);
  }

  static BadObjectException fetch(int number, int at) {
    return lookUp(FETCHES, "fetch", number, at);
  }

  static BadObjectException named(String name, int at) {
    return new BadObjectException("unsupported instruction " + name + " at word " + at);
  }

  private static BadObjectException lookUp(String table, String family, int number, int at) {
    List<String> entries = List.of(table.split("\\s+"));
    int index = entries.indexOf("%02x".formatted(number));
    return index >= 0
        ? named(entries.get(index + 1), at)
        : new BadObjectException(
            "word %d holds no %s instruction: its opcode is 0x%02x".formatted(at, family, number));
  }
}
