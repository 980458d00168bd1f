package dev.lowtide.rules;

/**
 * The operations that a rule can match and build. They mean what LLVM's of the same name do, with
 * no flags. Where that is poison or undefined, as for a shift by the width or more, the result is
 * junk.
 */
public enum Op {
  ADD,
  SUB,
  MUL,
  UDIV,
  SDIV,
  UREM,
  SREM,
  /** The high half of the unsigned product. */
  MULHU,
  /** The high half of the signed product. */
  MULHS,
  AND,
  OR,
  XOR,
  /** The amount of this and the other shifts is an i32; one of another width is converted. */
  SHL,
  LSHR,
  ASHR,
  FSHL,
  FSHR,
  SMIN,
  SMAX,
  UMIN,
  UMAX,
  ABS,
  /** Of zero, this and {@link #CTTZ} are the width. */
  CTLZ,
  CTTZ,
  CTPOP,
  BITREVERSE,
  BSWAP,
  /** This and the following comparisons give an i1. */
  EQ,
  NE,
  ULT,
  ULE,
  UGT,
  UGE,
  SLT,
  SLE,
  SGT,
  SGE,
  FOEQ,
  FONE,
  FOLT,
  FOLE,
  FOGT,
  FOGE,
  FORD,
  FUNO,
  FUEQ,
  FUNE,
  FULT,
  FULE,
  FUGT,
  FUGE,
  /** The condition, then the values for true and for false. */
  SELECT,
  FADD,
  FSUB,
  FMUL,
  /** Correctly rounded, like {@link #SQRT}. */
  FDIV,
  SQRT,
  /** Rounds once. A rule also sees {@code llvm.fmuladd} as this, since that may be fused. */
  FMA,
  FNEG,
  FABS,
  COPYSIGN,
  MINNUM,
  MAXNUM,
  FLOOR,
  CEIL,
  FTRUNC,
  ROUND,
  ROUNDEVEN,
  /** The hardware's reciprocal, which may be either neighbour of the exact value. */
  RCP,
  /** This and the following conversions are built by {@link Term#convert}. */
  TRUNC,
  ZEXT,
  SEXT,
  FPTRUNC,
  FPEXT,
  FPTOUI,
  FPTOSI,
  UITOFP,
  SITOFP,
  /** Between an integer and a float of one width. */
  BITCAST,
  /** A number; see {@link Term#number}. */
  CONSTANT,
  /** Anything else, such as a load or an argument. A rule can only use it as an operand. */
  OTHER
}
