package dev.lowtide.emulator.si.isa;

import java.util.Locale;

/** An entry of one of the instruction tables. */
public sealed interface Opcode
    permits ScalarOpcode,
        ControlOpcode,
        ScalarMemoryOpcode,
        VectorOpcode,
        BufferOpcode,
        LocalOpcode,
        ExportOpcode {
  String name();

  default String mnemonic() {
    return name().toLowerCase(Locale.ROOT);
  }
}
