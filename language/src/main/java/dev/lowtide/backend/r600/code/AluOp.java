package dev.lowtide.backend.r600.code;

/** An ALU instruction: the name that LLVM prints, its number, its sources and where it can run. */
public enum AluOp {
  ADD(0x00, 2, Unit.ANY),
  MUL(0x01, 2, Unit.ANY),
  MUL_IEEE(0x02, 2, Unit.ANY),
  MAX(0x03, 2, Unit.ANY),
  MIN(0x04, 2, Unit.ANY),
  MAX_DX10(0x05, 2, Unit.ANY),
  MIN_DX10(0x06, 2, Unit.ANY),
  SETE(0x08, 2, Unit.ANY),
  SETGT(0x09, 2, Unit.ANY),
  SETGE(0x0a, 2, Unit.ANY),
  SETNE(0x0b, 2, Unit.ANY),
  SETE_DX10(0x0c, 2, Unit.ANY),
  SETGT_DX10(0x0d, 2, Unit.ANY),
  SETGE_DX10(0x0e, 2, Unit.ANY),
  SETNE_DX10(0x0f, 2, Unit.ANY),
  FRACT(0x10, 1, Unit.ANY),
  TRUNC(0x11, 1, Unit.ANY),
  CEIL(0x12, 1, Unit.ANY),
  RNDNE(0x13, 1, Unit.ANY),
  FLOOR(0x14, 1, Unit.ANY),
  ASHR(0x15, 2, Unit.ANY),
  LSHR(0x16, 2, Unit.ANY),
  LSHL(0x17, 2, Unit.ANY),
  MOV(0x19, 1, Unit.ANY),
  PRED_SETGT_UINT(0x1e, 2, Unit.ANY),
  PRED_SETGE_UINT(0x1f, 2, Unit.ANY),
  PRED_SETE(0x20, 2, Unit.ANY),
  PRED_SETGT(0x21, 2, Unit.ANY),
  PRED_SETGE(0x22, 2, Unit.ANY),
  PRED_SETNE(0x23, 2, Unit.ANY),
  AND_INT(0x30, 2, Unit.ANY),
  OR_INT(0x31, 2, Unit.ANY),
  XOR_INT(0x32, 2, Unit.ANY),
  NOT_INT(0x33, 1, Unit.ANY),
  ADD_INT(0x34, 2, Unit.ANY),
  SUB_INT(0x35, 2, Unit.ANY),
  MAX_INT(0x36, 2, Unit.ANY),
  MIN_INT(0x37, 2, Unit.ANY),
  MAX_UINT(0x38, 2, Unit.ANY),
  MIN_UINT(0x39, 2, Unit.ANY),
  SETE_INT(0x3a, 2, Unit.ANY),
  SETGT_INT(0x3b, 2, Unit.ANY),
  SETGE_INT(0x3c, 2, Unit.ANY),
  SETNE_INT(0x3d, 2, Unit.ANY),
  SETGT_UINT(0x3e, 2, Unit.ANY),
  SETGE_UINT(0x3f, 2, Unit.ANY),
  PRED_SETE_INT(0x42, 2, Unit.ANY),
  PRED_SETGT_INT(0x43, 2, Unit.ANY),
  PRED_SETGE_INT(0x44, 2, Unit.ANY),
  PRED_SETNE_INT(0x45, 2, Unit.ANY),
  FLT_TO_INT(0x50, 1, Unit.VECTOR),
  BFREV_INT(0x51, 1, Unit.ANY),
  ADDC_UINT(0x52, 2, Unit.ANY),
  SUBB_UINT(0x53, 2, Unit.ANY),
  GROUP_BARRIER(0x54, 0, Unit.FIRST),
  EXP_IEEE(0x81, 1, Unit.TRANS),
  LOG_IEEE(0x83, 1, Unit.TRANS),
  RECIP_IEEE(0x86, 1, Unit.TRANS),
  RECIPSQRT_CLAMPED(0x87, 1, Unit.TRANS),
  RECIPSQRT_IEEE(0x89, 1, Unit.TRANS),
  SQRT_IEEE(0x8a, 1, Unit.TRANS),
  SIN(0x8d, 1, Unit.TRANS),
  COS(0x8e, 1, Unit.TRANS),
  MULLO_INT(0x8f, 2, Unit.TRANS),
  MULHI_INT(0x90, 2, Unit.TRANS),
  MULHI(0x92, 2, Unit.TRANS),
  RECIP_UINT(0x94, 1, Unit.TRANS),
  FLT_TO_UINT(0x9a, 1, Unit.TRANS),
  INT_TO_FLT(0x9b, 1, Unit.TRANS),
  UINT_TO_FLT(0x9c, 1, Unit.TRANS),
  BFM_INT(0xa0, 2, Unit.VECTOR),
  FLT32_TO_FLT16(0xa2, 1, Unit.VECTOR),
  FLT16_TO_FLT32(0xa3, 1, Unit.VECTOR),
  BCNT_INT(0xaa, 1, Unit.VECTOR),
  FFBH_UINT(0xab, 1, Unit.VECTOR),
  FFBL_INT(0xac, 1, Unit.VECTOR),
  MULHI_UINT24(0xb2, 2, Unit.VECTOR),
  MBCNT_32HI_INT(0xb3, 1, Unit.VECTOR),
  MUL_UINT24(0xb5, 2, Unit.VECTOR),
  MBCNT_32LO_ACCUM_PREV_INT(0xb7, 1, Unit.VECTOR),
  DOT4(0xbe, 2, Unit.VECTOR),
  MOVA_INT(0xcc, 1, Unit.FIRST),

  // Three sources have an encoding, and numbers, of their own.
  BFE_UINT(0x04, 3, Unit.VECTOR),
  BFE_INT(0x05, 3, Unit.VECTOR),
  BFI_INT(0x06, 3, Unit.VECTOR),
  FMA(0x07, 3, Unit.VECTOR),
  BIT_ALIGN_INT(0x0c, 3, Unit.VECTOR),
  MULADD_UINT24(0x10, 3, Unit.VECTOR),
  MULADD(0x14, 3, Unit.ANY),
  MULADD_IEEE(0x18, 3, Unit.ANY),
  CNDE(0x19, 3, Unit.ANY),
  CNDGT(0x1a, 3, Unit.ANY),
  CNDGE(0x1b, 3, Unit.ANY),
  CNDE_INT(0x1c, 3, Unit.ANY),
  CNDGT_INT(0x1d, 3, Unit.ANY),
  CNDGE_INT(0x1e, 3, Unit.ANY),

  // So do those on the LDS. From 0x20 on, they put what they read in a queue.
  LDS_ADD(0x00, 2, Unit.FIRST),
  LDS_SUB(0x01, 2, Unit.FIRST),
  LDS_INC(0x03, 2, Unit.FIRST),
  LDS_DEC(0x04, 2, Unit.FIRST),
  LDS_MIN_INT(0x05, 2, Unit.FIRST),
  LDS_MAX_INT(0x06, 2, Unit.FIRST),
  LDS_MIN_UINT(0x07, 2, Unit.FIRST),
  LDS_MAX_UINT(0x08, 2, Unit.FIRST),
  LDS_AND(0x09, 2, Unit.FIRST),
  LDS_OR(0x0a, 2, Unit.FIRST),
  LDS_XOR(0x0b, 2, Unit.FIRST),
  LDS_WRITE(0x0d, 2, Unit.FIRST),
  LDS_CMPST(0x10, 3, Unit.FIRST),
  LDS_BYTE_WRITE(0x12, 2, Unit.FIRST),
  LDS_SHORT_WRITE(0x13, 2, Unit.FIRST),
  LDS_ADD_RET(0x20, 2, Unit.FIRST),
  LDS_SUB_RET(0x21, 2, Unit.FIRST),
  LDS_INC_RET(0x23, 2, Unit.FIRST),
  LDS_DEC_RET(0x24, 2, Unit.FIRST),
  LDS_MIN_INT_RET(0x25, 2, Unit.FIRST),
  LDS_MAX_INT_RET(0x26, 2, Unit.FIRST),
  LDS_MIN_UINT_RET(0x27, 2, Unit.FIRST),
  LDS_MAX_UINT_RET(0x28, 2, Unit.FIRST),
  LDS_AND_RET(0x29, 2, Unit.FIRST),
  LDS_OR_RET(0x2a, 2, Unit.FIRST),
  LDS_XOR_RET(0x2b, 2, Unit.FIRST),
  LDS_WRXCHG_RET(0x2d, 2, Unit.FIRST),
  LDS_CMPST_RET(0x30, 3, Unit.FIRST),
  LDS_READ_RET(0x32, 1, Unit.FIRST),
  LDS_BYTE_READ_RET(0x36, 1, Unit.FIRST),
  LDS_UBYTE_READ_RET(0x37, 1, Unit.FIRST),
  LDS_SHORT_READ_RET(0x38, 1, Unit.FIRST),
  LDS_USHORT_READ_RET(0x39, 1, Unit.FIRST);

  /** Which of a group's five slots an instruction can take. */
  public enum Unit {
    ANY,
    VECTOR,
    TRANS,
    /** Slot X. */
    FIRST
  }

  private final int number;
  private final int sources;
  private final Unit unit;

  AluOp(int number, int sources, Unit unit) {
    this.number = number;
    this.sources = sources;
    this.unit = unit;
  }

  public int number() {
    return number;
  }

  public int sources() {
    return sources;
  }

  public Unit unit() {
    return unit;
  }

  public boolean isLds() {
    return name().startsWith("LDS_");
  }

  public boolean fillsQueue() {
    return name().endsWith("_RET");
  }

  public boolean setsPredicate() {
    return name().startsWith("PRED_");
  }
}
