package dev.lowtide.backend.si.emit;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.AssemblyText;
import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.si.code.Format;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.base.ConstantTables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes finished kernels as text that {@code llvm-mc} assembles to the bytes of {@link
 * ObjectWriter}.
 */
public final class AssemblyPrinter {
  private final StringBuilder text = new StringBuilder();
  private final Map<MachineBlock, String> labels = new HashMap<>();
  private final List<MachineCode.Placed> origins = new ArrayList<>();
  private String kernelName = "";

  private AssemblyPrinter() {}

  public static String print(List<FinishedKernel> kernels) {
    return of(kernels).text.toString();
  }

  /** As {@link MachineCode#origins} has them. */
  public static List<MachineCode.Placed> placed(List<FinishedKernel> kernels) {
    return of(kernels).origins;
  }

  private static AssemblyPrinter of(List<FinishedKernel> kernels) {
    AssemblyPrinter printer = new AssemblyPrinter();
    for (int index = 0; index < kernels.size(); index++) {
      printer.print(kernels.get(index), index);
    }
    FinishedKernel.variablesOf(kernels)
        .ifPresent(
            block -> {
              printer.line(".data");
              printer.text.append(globalData(AssemblyText.VARIABLES, block));
            });
    return printer;
  }

  private void print(FinishedKernel kernel, int number) {
    String name = AssemblyText.symbol(kernel.name());
    kernelName = kernel.name();
    line(".section\t.AMDGPU.config,\"\",@progbits");
    CodeHeader header = kernel.header();
    kernel.configuration().forEach(dword -> line(".long\t0x" + Integer.toHexString(dword)));
    List.of(
            ".text",
            ".globl\t" + name,
            ".p2align\t8",
            header != null ? ".amdgpu_hsa_kernel " + name : ".type\t" + name + ",@function")
        .forEach(this::line);
    text.append(name).append(":\n");
    if (header != null) {
      line(".amd_kernel_code_t");
      header.fields().forEach((field, value) -> line("\t" + field + " = " + value));
      line(".end_amd_kernel_code_t");
    }
    printCode(kernel.listing(), number, header == null ? 0 : header.bytes().length);
    text.append(".Lfunc_end").append(number).append(":\n");
    line(".size\t" + name + ", .Lfunc_end" + number + "-" + name);
    if (!kernel.constants().isEmpty()) {
      line(".section\t.rodata,\"a\",@progbits");
      text.append(globalData(AssemblyText.constantsOf(kernelName), kernel.constants()));
    }
  }

  private void printCode(Listing listing, int number, int start) {
    int address = start;
    labels.clear();
    for (Listing.Item item : listing.items()) {
      MachineBlock target =
          item instanceof Listing.Line line ? Listing.target(line.instruction()) : null;
      if (target != null) {
        labels.putIfAbsent(target, ".LBB" + number + "_" + labels.size());
      }
    }
    for (Listing.Item item : listing.items()) {
      switch (item) {
        case Listing.Label(MachineBlock label) ->
            text.append(labels.containsKey(label) ? labels.get(label) + ":\n" : "");
        case Listing.Line(MachineInstruction instruction) -> {
          origins.add(new MachineCode.Placed(text.length(), address, instruction.node()));
          address += Integer.BYTES * instruction.dwords();
          line(instruction(instruction).strip());
        }
      }
    }
  }

  private void line(String content) {
    text.append('\t').append(content).append('\n');
  }

  private String instruction(MachineInstruction instruction) {
    String name = instruction.opcode().name();
    boolean returnsInPlace =
        instruction.format() == Format.MUBUF && instruction.sources().size() == 4;
    // The syntax leaves out the VCC that v_div_fmas reads.
    int written = instruction.format() == Format.VOP3 ? 3 : instruction.sources().size();
    String operands =
        Stream.concat(
                returnsInPlace ? Stream.empty() : instruction.results().stream(),
                instruction.sources().stream().limit(written))
            .map(this::operand)
            .collect(Collectors.joining(", "));
    String offset = instruction.immediate() == 0 ? "" : " offset:" + instruction.immediate();
    return switch (instruction.format()) {
      case VOP1, VOP2, VOPC ->
          name
              + (instruction.opcode().movesLane() ? " " : instruction.isLong() ? "_e64 " : "_e32 ")
              + operands;
      case SMRD ->
          name + " " + operands + ", 0x" + Integer.toHexString(instruction.immediate() / 4);
      case DS ->
          name
              + " "
              + operands
              + (name.startsWith("ds_read2")
                  ? " offset0:"
                      + (instruction.immediate() & 0xff)
                      + " offset1:"
                      + (instruction.immediate() >> 8)
                  : offset);
      case MUBUF -> {
        if (instruction.is(Opcode.BUFFER_WBINVL1)) {
          yield name;
        }
        Operand address = instruction.sources().get(instruction.sources().size() - 3);
        String mode =
            address instanceof Operand.Undefined ? "" : address.size() == 2 ? " addr64" : " offen";
        yield name + " " + operands + mode + offset + (instruction.coherent() ? " glc" : "");
      }
      case EXP -> export(instruction);
      case SOPK -> name + " hwreg(HW_REG_MODE, 0, 4), " + instruction.immediate();
      case SOPP -> name + " " + operands + controlOperand(instruction);
      default -> name + " " + operands;
    };
  }

  /** A compressed export names each register twice. */
  private String export(MachineInstruction instruction) {
    int bits = instruction.immediate();
    int target = bits >> 4 & 0x3f;
    int compressed = bits >> 10 & 1;
    String name =
        target >= 32
            ? "param" + (target - 32)
            : target >= 12
                ? "pos" + (target - 12)
                : target == 9 ? "null" : target == 8 ? "mrtz" : "mrt" + target;
    return IntStream.range(0, 4)
            .mapToObj(value -> operand(instruction.sources().get(value >> compressed)))
            .collect(Collectors.joining(", ", "exp " + name + " ", ""))
        + ((bits >> 11 & 1) != 0 ? " done" : "")
        + (compressed != 0 ? " compr" : "")
        + ((bits >> 12 & 1) != 0 ? " vm" : "");
  }

  private static String controlOperand(MachineInstruction instruction) {
    if (instruction.is(Opcode.S_WAITCNT)) {
      return Arrays.stream(Counter.values())
          .filter(counter -> counter.in(instruction.immediate()) < counter.limit)
          .map(counter -> counter.text + "(" + counter.in(instruction.immediate()) + ")")
          .collect(Collectors.joining(" "));
    }
    return instruction.is(Opcode.S_NOP)
            || instruction.is(Opcode.S_TRAP)
            || instruction.opcode().name().startsWith("s_sendmsg")
        ? Integer.toString(instruction.immediate())
        : "";
  }

  private String operand(Operand operand) {
    return switch (operand) {
      case Operand.Register register -> register(register);
      case Operand.Immediate immediate when immediate.isLiteral() ->
          "0x" + Integer.toHexString((int) immediate.bits());
      case Operand.Immediate immediate ->
          immediate.isInlineInteger()
              ? Long.toString(immediate.bits())
              : Double.toString(immediate.asFloat());
      case Operand.TableAddress table ->
          AssemblyText.symbol(table.symbol(kernelName))
              + (table.high() ? "@abs32@hi" : "@abs32@lo");
      case Operand.Modified(Operand plain, boolean absolute, boolean negated) ->
          (negated ? "-" : "") + (absolute ? "|" + operand(plain) + "|" : operand(plain));
      case Operand.Label(MachineBlock block) -> requireNonNull(labels.get(block));
      case Operand.Undefined _ -> "off";
    };
  }

  private static String register(Operand.Register register) {
    int first = register.number();
    if (register.bank() == Bank.SCALAR && first >= Operand.VCC) {
      String name = first == Operand.M0 ? "m0" : first >= Operand.EXEC ? "exec" : "vcc";
      return register.size() == 2 || first == Operand.M0
          ? name
          : name + (first % 2 == 0 ? "_lo" : "_hi");
    }
    String prefix = register.bank() == Bank.SCALAR ? "s" : "v";
    return register.size() == 1
        ? prefix + first
        : prefix + "[" + first + ":" + (first + register.size() - 1) + "]";
  }

  private static String globalData(String name, ConstantTables tables) {
    return "\t.globl\t" + AssemblyText.symbol(name) + "\n" + AssemblyText.data(name, tables);
  }
}
