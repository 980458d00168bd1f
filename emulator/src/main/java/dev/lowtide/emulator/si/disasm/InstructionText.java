package dev.lowtide.emulator.si.disasm;

import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.isa.BufferOpcode;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import dev.lowtide.emulator.si.isa.ExportOpcode;
import dev.lowtide.emulator.si.isa.LocalOpcode;
import dev.lowtide.emulator.si.isa.ScalarMemoryOpcode;
import dev.lowtide.emulator.si.isa.ScalarOpcode;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** One instruction in LLVM's syntax. */
public final class InstructionText {
  private static final List<String> OUTPUT_MODIFIERS = List.of("", " mul:2", " mul:4", " div:2");

  private final Instruction instruction;
  private final String literal;
  private final String label;

  private InstructionText(Instruction instruction, String literal, String label) {
    this.instruction = instruction;
    this.literal = literal;
    this.label = label;
  }

  public static String of(Instruction instruction) {
    return of(instruction, literal(instruction), "0x" + Integer.toHexString(instruction.target()));
  }

  /** The text, with the given spellings for the literal and for a branch's target. */
  static String of(Instruction instruction, String literal, String label) {
    return new InstructionText(instruction, literal, label).text();
  }

  static String literal(Instruction instruction) {
    return "0x"
        + Integer.toHexString(
            instruction.size() == 4 ? instruction.get(Field.CONSTANT) : instruction.literal());
  }

  /** The name of some consecutive registers. */
  public static String registers(int code, int dwords) {
    if (code == Location.M0) {
      return "m0";
    }
    if (code >= Location.SGPRS && code < Location.V0) {
      return (code < Location.M0 ? "vcc" : "exec")
          + (dwords == 2 ? "" : code % 2 == 0 ? "_lo" : "_hi");
    }
    int first = code % Location.V0;
    return (code < Location.V0 ? "s" : "v")
        + (dwords == 1 ? Integer.toString(first) : "[" + first + ":" + (first + dwords - 1) + "]");
  }

  private String text() {
    List<String> operands = new ArrayList<>();
    Stream.concat(instruction.results().stream(), instruction.sources().stream())
        .filter(location -> !location.isImplicit())
        .forEach(location -> operands.add(operand(location)));
    String mnemonic = instruction.opcode().mnemonic();
    String modifiers = "";
    switch (instruction.opcode()) {
      case ScalarOpcode _ -> {}
      case ExportOpcode _ -> {
        return export();
      }
      case ControlOpcode opcode -> addControlOperand(opcode, operands);
      case ScalarMemoryOpcode opcode -> {
        if (opcode.baseDwords > 0 && instruction.has(Field.SCALAR_OFFSET_IS_CONSTANT)) {
          operands.add("0x" + Integer.toHexString(instruction.get(Field.SCALAR_OFFSET)));
        }
      }
      case VectorOpcode opcode -> {
        mnemonic += encodingSuffix(opcode);
        modifiers =
            (instruction.clamps() ? " clamp" : "")
                + OUTPUT_MODIFIERS.get(instruction.outputModifier());
      }
      case BufferOpcode opcode -> {
        if (!operands.isEmpty()
            && !instruction.has(Field.ADDR64)
            && !instruction.has(Field.OFFEN)
            && !instruction.has(Field.IDXEN)) {
          operands.add(operands.size() - 2, "off");
        }
        modifiers = bufferModifiers(opcode);
      }
      case LocalOpcode opcode ->
          modifiers =
              opcode.addresses() == 1
                  ? number("offset", Field.CONSTANT)
                  : number("offset0", Field.OFFSET0) + number("offset1", Field.OFFSET1);
    }
    return mnemonic + (operands.isEmpty() ? "" : " ") + String.join(", ", operands) + modifiers;
  }

  /** A compressed export names each register twice, once for each half. */
  private String export() {
    StringJoiner sources = new StringJoiner(", ");
    for (int value = 0; value < 4; value++) {
      int field = instruction.has(Field.COMPRESSED) ? value / 2 : value;
      sources.add(
          (instruction.get(Field.ENABLED) >> value & 1) == 0
              ? "off"
              : "v" + (instruction.bits() >> (32 + 8 * field) & 0xff));
    }
    return "exp "
        + ExportOpcode.target(instruction.get(Field.TARGET))
        + " "
        + sources
        + flag("done", Field.DONE)
        + flag("compr", Field.COMPRESSED)
        + flag("vm", Field.VALID_MASK);
  }

  private String encodingSuffix(VectorOpcode opcode) {
    return switch (opcode.operation().form()) {
      case TIMES_LITERAL, PLUS_LITERAL, READS_LANE, READS_FIRST_LANE, WRITES_LANE -> "";
      case NOTHING -> instruction.isVop3() ? "_e64" : "";
      default -> !opcode.hasShortEncoding() ? "" : instruction.isVop3() ? "_e64" : "_e32";
    };
  }

  private void addControlOperand(ControlOpcode opcode, List<String> operands) {
    switch (opcode.shape) {
      case LABEL, PAIR_AND_LABEL -> operands.add(label);
      case NUMBER ->
          operands.add(
              opcode == ControlOpcode.S_WAITCNT
                  ? counters()
                  : Integer.toString(instruction.get(Field.CONSTANT)));
      case GETS_FIELD -> operands.add(hardwareField());
      case SETS_FIELD, SETS_FIELD_TO_LITERAL -> operands.addFirst(hardwareField());
      default -> {}
    }
  }

  private String counters() {
    String text =
        counter("vmcnt", Field.VECTOR_MEMORY_COUNT, 15)
            + counter("expcnt", Field.EXPORT_COUNT, 7)
            + counter("lgkmcnt", Field.LGKM_COUNT, 15);
    int constant = instruction.get(Field.CONSTANT);
    return text.isEmpty() || (constant & ~0xf7f) != 0
        ? "0x" + Integer.toHexString(constant)
        : text.strip();
  }

  private String counter(String name, Field field, int noWait) {
    return instruction.get(field) == noWait ? "" : name + "(" + instruction.get(field) + ") ";
  }

  private String hardwareField() {
    int register = instruction.get(Field.HARDWARE_REGISTER);
    return "hwreg(%s, %d, %d)"
        .formatted(
            register == 1 ? "HW_REG_MODE" : Integer.toString(register),
            instruction.get(Field.HARDWARE_FIELD_START),
            instruction.get(Field.HARDWARE_FIELD_LAST) + 1);
  }

  private String bufferModifiers(BufferOpcode opcode) {
    String format =
        opcode.isTyped()
            ? " format:"
                + (instruction.get(Field.DATA_FORMAT) | instruction.get(Field.NUMBER_FORMAT) << 4)
            : "";
    return format
        + flag("idxen", Field.IDXEN)
        + flag("offen", Field.OFFEN)
        + flag("addr64", Field.ADDR64)
        + number("offset", Field.BUFFER_OFFSET)
        + flag("glc", Field.GLC)
        + flag("slc", Field.SLC)
        + flag("tfe", Field.TFE)
        + (instruction.loadsToLds() ? " lds" : "");
  }

  private String flag(String name, Field field) {
    return instruction.has(field) ? " " + name : "";
  }

  private String number(String name, Field field) {
    return instruction.has(field) ? " " + name + ":" + instruction.get(field) : "";
  }

  private String operand(Location location) {
    boolean isRegister = location.isScalarRegister() || location.isVectorRegister();
    String text = isRegister ? registers(location.code(), location.dwords()) : constant(location);
    if (location.isAbsolute()) {
      text = "|" + text + "|";
    }
    // The assembler would read a minus sign as part of a constant.
    return !location.isNegated()
        ? text
        : isRegister || location.isAbsolute() ? "-" + text : "neg(" + text + ")";
  }

  private String constant(Location location) {
    return switch (location.code()) {
      case Location.VCCZ -> "src_vccz";
      case Location.EXECZ -> "src_execz";
      case Location.SCC -> "src_scc";
      case Location.LITERAL -> literal;
      default ->
          location.isInlineFloat()
              ? Double.toString(location.inlineFloat())
              : Integer.toString(location.inlineInteger());
    };
  }
}
