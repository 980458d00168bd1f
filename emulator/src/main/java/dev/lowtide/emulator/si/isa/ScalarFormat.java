package dev.lowtide.emulator.si.isa;

/** The encodings of scalar instructions. */
public enum ScalarFormat {
  SOP1,
  SOP2,
  SOPK,
  SOPC,
  SOPP
}
