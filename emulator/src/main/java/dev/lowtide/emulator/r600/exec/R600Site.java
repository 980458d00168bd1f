package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.AluSource;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.Fetch;
import dev.lowtide.emulator.r600.disasm.R600Text;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An R600 instruction or group, as messages name it. {@code address} counts words from the kernel's
 * start.
 */
sealed interface R600Site extends Site {
  /** A CF instruction. */
  record OfControlFlow(int address, ControlFlow instruction) implements R600Site {
    @Override
    public int byteAddress() {
      return Long.BYTES * address;
    }

    @Override
    public String describe() {
      return "CF " + address + ": " + R600Text.of(instruction);
    }

    @Override
    public List<String> mnemonics() {
      List<String> words = List.of(R600Text.of(instruction).split(" "));
      return List.of(
          String.join(
              " ",
              words.subList(
                  0, usesLanes() && !(instruction instanceof ControlFlow.Output) ? 2 : 1)));
    }

    @Override
    public boolean usesLanes() {
      return instruction instanceof ControlFlow.Rat
          || instruction instanceof ControlFlow.Scratch
          || instruction instanceof ControlFlow.Output;
    }
  }

  /** An ALU group. */
  record OfGroup(AluGroup group) implements R600Site {
    /** That of the group's first access to the LDS or to a relative register, which can fault. */
    @Override
    public int byteAddress() {
      List<AluInstruction> slots = group.instructions();
      return IntStream.range(0, slots.size())
          .filter(slot -> canFault(slots.get(slot)))
          .map(slot -> Long.BYTES * (group.address() + slot))
          .findFirst()
          .orElse(-1);
    }

    @Override
    public int start() {
      return Long.BYTES * group.address();
    }

    private static boolean canFault(AluInstruction instruction) {
      return switch (instruction) {
        case AluInstruction.Lds _ -> true;
        case AluInstruction.Arithmetic alu ->
            alu.isRelative() || alu.usedSources().stream().anyMatch(AluSource::isRelative);
      };
    }

    @Override
    public String describe() {
      Stream<String> literals = group.literals().stream().map(R600Text::literal);
      return Stream.concat(group.instructions().stream().map(R600Text::of), literals)
          .map(text -> text.replaceAll(" +", " ").replaceFirst(",$", ""))
          .collect(Collectors.joining(" | ", "ALU " + group.address() + ": ", ""));
    }

    @Override
    public List<String> mnemonics() {
      return group.instructions().stream().map(AluInstruction::mnemonic).toList();
    }
  }

  /** A fetch. */
  record OfFetch(int address, Fetch fetch) implements R600Site {
    @Override
    public int byteAddress() {
      return Long.BYTES * address;
    }

    @Override
    public String describe() {
      return "fetch " + address + ": " + R600Text.of(fetch);
    }

    @Override
    public List<String> mnemonics() {
      return List.of(R600Text.of(fetch).split(" ", 2)[0]);
    }
  }

  @Override
  default boolean usesLanes() {
    return true;
  }
}
