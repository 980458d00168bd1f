package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.decode.SiShader;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The place where a shader's code ends and the driver's would go on, and how many registers of each
 * kind that reads.
 */
record Epilogue(int offset, int scalars, int vectors) {
  /** For a kernel, which has to end by itself. */
  static final Epilogue NONE = new Epilogue(Integer.MIN_VALUE, 0, 0);

  static Epilogue of(SiShader shader, List<Attachment.Field> result) {
    int scalars = (int) result.stream().filter(Attachment.Field::isScalar).count();
    return new Epilogue(shader.end(), scalars, result.size() - scalars);
  }

  /** An end that reads the returned registers, so that the rules for operands hold for them. */
  Instruction asInstruction() {
    List<Location> returned =
        IntStream.concat(
                IntStream.range(0, scalars), IntStream.range(Location.V0, Location.V0 + vectors))
            .mapToObj(code -> Location.registers(code, 1))
            .toList();
    return new Instruction(offset, 4, ControlOpcode.S_ENDPGM, 0, 0, List.of(), returned);
  }
}
