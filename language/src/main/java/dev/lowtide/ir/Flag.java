package dev.lowtide.ir;

/** A promise or a licence on an operation, by its name in IR. */
public enum Flag {
  INBOUNDS,
  NUSW,
  NUW,
  NSW,
  EXACT,
  DISJOINT,
  NNEG,
  SAMESIGN,
  REASSOC,
  NNAN,
  NINF,
  NSZ,
  ARCP,
  CONTRACT,
  AFN
}
