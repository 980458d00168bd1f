package dev.lowtide.backend.si.code;

/**
 * An instruction's name, encoding and number. Those that come in regular families are made by
 * {@link Opcodes}.
 */
public record Opcode(String name, Format format, int number) {
  /** Copies a dword, or a pair of SGPRs. */
  public static final Opcode COPY = new Opcode("copy", Format.PSEUDO, 0);

  /** Starts a variable's life without giving it a value. */
  public static final Opcode UNDEFINE = new Opcode("undefine", Format.PSEUDO, 1);

  /** Keeps a shader's result in its registers up to the end of the code. */
  public static final Opcode RETURN = new Opcode("return", Format.PSEUDO, 2);

  public static final Opcode EXP = new Opcode("exp", Format.EXP, 0);

  public static final Opcode S_MOV_B32 = sop1("s_mov_b32", 3);
  public static final Opcode S_MOV_B64 = sop1("s_mov_b64", 4);
  public static final Opcode S_BREV_B32 = sop1("s_brev_b32", 11);
  public static final Opcode S_BCNT1_I32_B32 = sop1("s_bcnt1_i32_b32", 15);
  public static final Opcode S_FF1_I32_B32 = sop1("s_ff1_i32_b32", 19);
  public static final Opcode S_FLBIT_I32_B32 = sop1("s_flbit_i32_b32", 21);
  public static final Opcode S_AND_SAVEEXEC_B64 = sop1("s_and_saveexec_b64", 36);

  public static final Opcode S_ADD_U32 = sop2("s_add_u32", 0);
  public static final Opcode S_SUB_U32 = sop2("s_sub_u32", 1);
  public static final Opcode S_ADDC_U32 = sop2("s_addc_u32", 4);
  public static final Opcode S_SUBB_U32 = sop2("s_subb_u32", 5);
  public static final Opcode S_MIN_I32 = sop2("s_min_i32", 6);
  public static final Opcode S_MIN_U32 = sop2("s_min_u32", 7);
  public static final Opcode S_MAX_I32 = sop2("s_max_i32", 8);
  public static final Opcode S_MAX_U32 = sop2("s_max_u32", 9);
  public static final Opcode S_CSELECT_B32 = sop2("s_cselect_b32", 10);
  public static final Opcode S_CSELECT_B64 = sop2("s_cselect_b64", 11);
  public static final Opcode S_AND_B32 = sop2("s_and_b32", 14);
  public static final Opcode S_AND_B64 = sop2("s_and_b64", 15);
  public static final Opcode S_OR_B32 = sop2("s_or_b32", 16);
  public static final Opcode S_OR_B64 = sop2("s_or_b64", 17);
  public static final Opcode S_XOR_B32 = sop2("s_xor_b32", 18);
  public static final Opcode S_XOR_B64 = sop2("s_xor_b64", 19);
  public static final Opcode S_ANDN2_B64 = sop2("s_andn2_b64", 21);
  public static final Opcode S_ORN2_B64 = sop2("s_orn2_b64", 23);
  public static final Opcode S_LSHL_B32 = sop2("s_lshl_b32", 30);
  public static final Opcode S_LSHL_B64 = sop2("s_lshl_b64", 31);
  public static final Opcode S_LSHR_B32 = sop2("s_lshr_b32", 32);
  public static final Opcode S_LSHR_B64 = sop2("s_lshr_b64", 33);
  public static final Opcode S_ASHR_I32 = sop2("s_ashr_i32", 34);
  public static final Opcode S_ASHR_I64 = sop2("s_ashr_i64", 35);
  public static final Opcode S_MUL_I32 = sop2("s_mul_i32", 38);
  public static final Opcode S_BFE_U32 = sop2("s_bfe_u32", 39);
  public static final Opcode S_BFE_I32 = sop2("s_bfe_i32", 40);

  public static final Opcode S_NOP = sopp("s_nop", 0);
  public static final Opcode S_ENDPGM = sopp("s_endpgm", 1);
  public static final Opcode S_BRANCH = sopp("s_branch", 2);
  public static final Opcode S_CBRANCH_SCC0 = sopp("s_cbranch_scc0", 4);
  public static final Opcode S_CBRANCH_SCC1 = sopp("s_cbranch_scc1", 5);
  public static final Opcode S_CBRANCH_EXECZ = sopp("s_cbranch_execz", 8);
  public static final Opcode S_CBRANCH_EXECNZ = sopp("s_cbranch_execnz", 9);
  public static final Opcode S_BARRIER = sopp("s_barrier", 10);
  public static final Opcode S_WAITCNT = sopp("s_waitcnt", 12);
  public static final Opcode S_TRAP = sopp("s_trap", 18);
  public static final Opcode S_SENDMSG = sopp("s_sendmsg", 16);
  public static final Opcode S_SENDMSGHALT = sopp("s_sendmsghalt", 17);

  /** Sets the four rounding bits of MODE to the instruction's immediate. */
  public static final Opcode SET_ROUNDING = new Opcode("s_setreg_imm32_b32", Format.SOPK, 21);

  public static final Opcode DS_SWIZZLE_B32 = new Opcode("ds_swizzle_b32", Format.DS, 53);
  public static final Opcode BUFFER_WBINVL1 = new Opcode("buffer_wbinvl1", Format.MUBUF, 113);

  public static final Opcode V_MOV_B32 = vop1("v_mov_b32", 1);
  public static final Opcode V_READFIRSTLANE_B32 = vop1("v_readfirstlane_b32", 2);
  public static final Opcode V_CVT_I32_F64 = vop1("v_cvt_i32_f64", 3);
  public static final Opcode V_CVT_F64_I32 = vop1("v_cvt_f64_i32", 4);
  public static final Opcode V_CVT_F32_I32 = vop1("v_cvt_f32_i32", 5);
  public static final Opcode V_CVT_F32_U32 = vop1("v_cvt_f32_u32", 6);
  public static final Opcode V_CVT_U32_F32 = vop1("v_cvt_u32_f32", 7);
  public static final Opcode V_CVT_I32_F32 = vop1("v_cvt_i32_f32", 8);
  public static final Opcode V_CVT_F16_F32 = vop1("v_cvt_f16_f32", 10);
  public static final Opcode V_CVT_F32_F16 = vop1("v_cvt_f32_f16", 11);
  public static final Opcode V_CVT_F32_F64 = vop1("v_cvt_f32_f64", 15);
  public static final Opcode V_CVT_F64_F32 = vop1("v_cvt_f64_f32", 16);
  public static final Opcode V_CVT_U32_F64 = vop1("v_cvt_u32_f64", 21);
  public static final Opcode V_CVT_F64_U32 = vop1("v_cvt_f64_u32", 22);
  public static final Opcode V_TRUNC_F32 = vop1("v_trunc_f32", 33);
  public static final Opcode V_CEIL_F32 = vop1("v_ceil_f32", 34);
  public static final Opcode V_RNDNE_F32 = vop1("v_rndne_f32", 35);
  public static final Opcode V_FLOOR_F32 = vop1("v_floor_f32", 36);
  public static final Opcode V_EXP_F32 = vop1("v_exp_f32", 37);
  public static final Opcode V_LOG_F32 = vop1("v_log_f32", 39);
  public static final Opcode V_RCP_F32 = vop1("v_rcp_f32", 42);
  public static final Opcode V_RSQ_F32 = vop1("v_rsq_f32", 46);
  public static final Opcode V_RCP_F64 = vop1("v_rcp_f64", 47);
  public static final Opcode V_RSQ_F64 = vop1("v_rsq_f64", 49);
  public static final Opcode V_SQRT_F32 = vop1("v_sqrt_f32", 51);
  public static final Opcode V_SQRT_F64 = vop1("v_sqrt_f64", 52);
  public static final Opcode V_SIN_F32 = vop1("v_sin_f32", 53);
  public static final Opcode V_COS_F32 = vop1("v_cos_f32", 54);
  public static final Opcode V_BFREV_B32 = vop1("v_bfrev_b32", 56);
  public static final Opcode V_FFBH_U32 = vop1("v_ffbh_u32", 57);
  public static final Opcode V_FFBL_B32 = vop1("v_ffbl_b32", 58);
  public static final Opcode V_FREXP_EXP_I32_F64 = vop1("v_frexp_exp_i32_f64", 60);
  public static final Opcode V_FREXP_MANT_F64 = vop1("v_frexp_mant_f64", 61);
  public static final Opcode V_FREXP_EXP_I32_F32 = vop1("v_frexp_exp_i32_f32", 63);
  public static final Opcode V_FREXP_MANT_F32 = vop1("v_frexp_mant_f32", 64);

  public static final Opcode V_CNDMASK_B32 = vop2("v_cndmask_b32", 0);
  public static final Opcode V_READLANE_B32 = vop2("v_readlane_b32", 1);
  public static final Opcode V_WRITELANE_B32 = vop2("v_writelane_b32", 2);
  public static final Opcode V_ADD_F32 = vop2("v_add_f32", 3);
  public static final Opcode V_SUB_F32 = vop2("v_sub_f32", 4);
  public static final Opcode V_SUBREV_F32 = vop2("v_subrev_f32", 5);
  public static final Opcode V_MUL_F32 = vop2("v_mul_f32", 8);
  public static final Opcode V_MUL_I32_I24 = vop2("v_mul_i32_i24", 9);
  public static final Opcode V_MUL_U32_U24 = vop2("v_mul_u32_u24", 11);
  public static final Opcode V_MIN_LEGACY_F32 = vop2("v_min_legacy_f32", 13);
  public static final Opcode V_MAX_LEGACY_F32 = vop2("v_max_legacy_f32", 14);
  public static final Opcode V_MIN_F32 = vop2("v_min_f32", 15);
  public static final Opcode V_MAX_F32 = vop2("v_max_f32", 16);
  public static final Opcode V_MIN_I32 = vop2("v_min_i32", 17);
  public static final Opcode V_MAX_I32 = vop2("v_max_i32", 18);
  public static final Opcode V_MIN_U32 = vop2("v_min_u32", 19);
  public static final Opcode V_MAX_U32 = vop2("v_max_u32", 20);
  public static final Opcode V_LSHR_B32 = vop2("v_lshr_b32", 21);
  public static final Opcode V_LSHRREV_B32 = vop2("v_lshrrev_b32", 22);
  public static final Opcode V_ASHR_I32 = vop2("v_ashr_i32", 23);
  public static final Opcode V_ASHRREV_I32 = vop2("v_ashrrev_i32", 24);
  public static final Opcode V_LSHL_B32 = vop2("v_lshl_b32", 25);
  public static final Opcode V_LSHLREV_B32 = vop2("v_lshlrev_b32", 26);
  public static final Opcode V_AND_B32 = vop2("v_and_b32", 27);
  public static final Opcode V_OR_B32 = vop2("v_or_b32", 28);
  public static final Opcode V_XOR_B32 = vop2("v_xor_b32", 29);
  public static final Opcode V_BCNT_U32_B32 = vop2("v_bcnt_u32_b32", 34);
  public static final Opcode V_MBCNT_LO_U32_B32 = vop2("v_mbcnt_lo_u32_b32", 35);
  public static final Opcode V_MBCNT_HI_U32_B32 = vop2("v_mbcnt_hi_u32_b32", 36);
  public static final Opcode V_ADD_I32 = vop2("v_add_i32", 37);
  public static final Opcode V_SUB_I32 = vop2("v_sub_i32", 38);
  public static final Opcode V_SUBREV_I32 = vop2("v_subrev_i32", 39);
  public static final Opcode V_ADDC_U32 = vop2("v_addc_u32", 40);
  public static final Opcode V_SUBB_U32 = vop2("v_subb_u32", 41);
  public static final Opcode V_SUBBREV_U32 = vop2("v_subbrev_u32", 42);
  public static final Opcode V_LDEXP_F32 = vop2("v_ldexp_f32", 43);
  public static final Opcode V_CVT_PKRTZ_F16_F32 = vop2("v_cvt_pkrtz_f16_f32", 47);

  public static final Opcode V_CMP_CLASS_F32 = new Opcode("v_cmp_class_f32", Format.VOPC, 0x88);
  public static final Opcode V_CMP_CLASS_F64 = new Opcode("v_cmp_class_f64", Format.VOPC, 0xa8);

  public static final Opcode V_MAD_F32 = vop3("v_mad_f32", 0x141);
  public static final Opcode V_MAD_I32_I24 = vop3("v_mad_i32_i24", 0x142);
  public static final Opcode V_MAD_U32_U24 = vop3("v_mad_u32_u24", 0x143);
  public static final Opcode V_BFE_U32 = vop3("v_bfe_u32", 0x148);
  public static final Opcode V_BFE_I32 = vop3("v_bfe_i32", 0x149);
  public static final Opcode V_BFI_B32 = vop3("v_bfi_b32", 0x14a);
  public static final Opcode V_FMA_F32 = vop3("v_fma_f32", 0x14b);
  public static final Opcode V_FMA_F64 = vop3("v_fma_f64", 0x14c);
  public static final Opcode V_DIV_SCALE_F32 = vop3("v_div_scale_f32", 0x16d);
  public static final Opcode V_DIV_SCALE_F64 = vop3("v_div_scale_f64", 0x16e);
  public static final Opcode V_DIV_FMAS_F32 = vop3("v_div_fmas_f32", 0x16f);
  public static final Opcode V_DIV_FMAS_F64 = vop3("v_div_fmas_f64", 0x170);
  public static final Opcode V_TRIG_PREOP_F64 = vop3("v_trig_preop_f64", 0x174);
  public static final Opcode V_ALIGNBIT_B32 = vop3("v_alignbit_b32", 0x14e);
  public static final Opcode V_LSHL_B64 = vop3("v_lshl_b64", 0x161);
  public static final Opcode V_LSHR_B64 = vop3("v_lshr_b64", 0x162);
  public static final Opcode V_ASHR_I64 = vop3("v_ashr_i64", 0x163);
  public static final Opcode V_ADD_F64 = vop3("v_add_f64", 0x164);
  public static final Opcode V_MUL_F64 = vop3("v_mul_f64", 0x165);
  public static final Opcode V_MIN_F64 = vop3("v_min_f64", 0x166);
  public static final Opcode V_MAX_F64 = vop3("v_max_f64", 0x167);
  public static final Opcode V_LDEXP_F64 = vop3("v_ldexp_f64", 0x168);
  public static final Opcode V_MUL_LO_U32 = vop3("v_mul_lo_u32", 0x169);
  public static final Opcode V_MUL_HI_U32 = vop3("v_mul_hi_u32", 0x16a);
  public static final Opcode V_MUL_HI_I32 = vop3("v_mul_hi_i32", 0x16c);

  private static Opcode sop1(String name, int number) {
    return new Opcode(name, Format.SOP1, number);
  }

  private static Opcode sop2(String name, int number) {
    return new Opcode(name, Format.SOP2, number);
  }

  private static Opcode sopp(String name, int number) {
    return new Opcode(name, Format.SOPP, number);
  }

  private static Opcode vop1(String name, int number) {
    return new Opcode(name, Format.VOP1, number);
  }

  private static Opcode vop2(String name, int number) {
    return new Opcode(name, Format.VOP2, number);
  }

  private static Opcode vop3(String name, int number) {
    return new Opcode(name, Format.VOP3, number);
  }

  /** Whether it moves one lane of a VGPR, and so has only the short encoding. */
  public boolean movesLane() {
    return format == Format.VOP1
        ? number == V_READFIRSTLANE_B32.number
        : format == Format.VOP2
            && (number == V_READLANE_B32.number || number == V_WRITELANE_B32.number);
  }
}
