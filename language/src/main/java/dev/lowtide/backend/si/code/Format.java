package dev.lowtide.backend.si.code;

/** An instruction's encoding. The short vector ones also have a long form, VOP3. */
public enum Format {
  SOP1,
  SOP2,
  SOPC,
  SOPK,
  SOPP,
  SMRD,
  VOP1,
  VOP2,
  VOPC,
  VOP3,
  MUBUF,
  DS,
  EXP,
  /** Gone before encoding. */
  PSEUDO;

  public boolean isShortVector() {
    return this == VOP1 || this == VOP2 || this == VOPC;
  }
}
