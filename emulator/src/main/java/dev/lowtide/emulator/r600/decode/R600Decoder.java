package dev.lowtide.emulator.r600.decode;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.r600.decode.AluInstruction.Common;
import dev.lowtide.emulator.r600.isa.AluOpcode;
import dev.lowtide.emulator.r600.isa.ClauseOpcode;
import dev.lowtide.emulator.r600.isa.FlowOpcode;
import dev.lowtide.emulator.r600.isa.LdsOpcode;
import dev.lowtide.emulator.r600.isa.RatOpcode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Decodes a function: its CF program, which reaches as far as the first clause, and the clauses.
 */
public final class R600Decoder {
  private static final int MEM_SCRATCH = 0x50;
  private static final int EXPORT = 0x53;
  private static final int EXPORT_DONE = 0x54;
  private static final int MEM_RAT = 0x56;
  private static final int MEM_RAT_CACHELESS = 0x57;
  private static final int LDS_IDX_OP = 0x11;

  /** A 64-bit word. */
  private record Word(long bits) {
    int get(int start, int width) {
      return (int) (bits >>> start) & ((1 << width) - 1);
    }

    boolean has(int bit) {
      return get(bit, 1) != 0;
    }
  }

  private final ByteBuffer code;
  private int programEnd;

  /** Clauses may not overlap, so a function holds no more than this many more words of them. */
  private int clauseBudget;

  private R600Decoder(byte[] section, int start, int size) {
    code = ByteBuffer.wrap(section, start, size).slice().order(ByteOrder.LITTLE_ENDIAN);
    programEnd = Math.ceilDiv(size, 8);
    clauseBudget = programEnd;
  }

  /**
   * Throws {@link BadObjectException} if some word is no instruction, or one that is not modelled.
   */
  public static List<ControlFlow> decode(byte[] section, int start, int size) {
    R600Decoder decoder = new R600Decoder(section, start, size);
    List<ControlFlow> program = new ArrayList<>();
    while (program.size() < decoder.programEnd) {
      program.add(decoder.controlFlow(program.size()));
    }
    return List.copyOf(program);
  }

  private ControlFlow controlFlow(int at) {
    Word word = word(at);
    if (word.has(61)) {
      return aluClause(at, word);
    }
    int number = word.get(54, 8);
    if (number == MEM_SCRATCH) {
      return new ControlFlow.Scratch(word.get(0, 13), export(word));
    }
    if (number == EXPORT || number == EXPORT_DONE) {
      return new ControlFlow.Output(
          word.get(0, 13),
          List.of(word.get(32, 3), word.get(35, 3), word.get(38, 3), word.get(41, 3)),
          number == EXPORT_DONE,
          export(word));
    }
    if (number == MEM_RAT || number == MEM_RAT_CACHELESS) {
      RatOpcode opcode =
          Arrays.stream(RatOpcode.values())
              .filter(entry -> entry.code == word.get(4, 5))
              .findFirst()
              .orElseThrow(() -> Unmodelled.rat(word.get(4, 6), at));
      return new ControlFlow.Rat(
          opcode,
          word.has(9),
          number == MEM_RAT_CACHELESS,
          word.get(0, 4),
          word.get(11, 2),
          export(word));
    }
    FlowOpcode opcode =
        Arrays.stream(FlowOpcode.values())
            .filter(entry -> entry.code == number)
            .findFirst()
            .orElseThrow(() -> Unmodelled.controlFlow(number, at));
    int address = word.get(0, 24);
    int count = word.get(42, 6);
    List<Fetch> fetches = new ArrayList<>();
    if (opcode.startsFetchClause()) {
      claim(at, address, 2 * (count + 1));
      for (int i = 0; i <= count; i++) {
        fetches.add(fetch(address + 2 * i));
      }
    }
    return new ControlFlow.Flow(
        opcode,
        address,
        word.get(24, 3),
        word.get(32, 3),
        word.get(35, 5),
        word.get(40, 2),
        count,
        word.has(52),
        word.has(53),
        word.has(62),
        word.has(63),
        List.copyOf(fetches));
  }

  private static ControlFlow.Export export(Word word) {
    return new ControlFlow.Export(
        word.get(13, 2),
        word.get(15, 7),
        word.has(22),
        word.get(23, 7),
        word.get(30, 2),
        word.get(32, 12),
        word.get(44, 4),
        word.get(48, 4),
        word.has(52),
        word.has(53),
        word.has(62),
        word.has(63));
  }

  private void claim(int at, int address, int words) {
    clauseBudget -= words;
    if (address <= at || clauseBudget < 0) {
      throw new BadObjectException("the clause of CF instruction " + at + " overlaps other code");
    }
    programEnd = Math.min(programEnd, address);
  }

  private ControlFlow aluClause(int at, Word word) {
    ClauseOpcode opcode =
        Arrays.stream(ClauseOpcode.values())
            .filter(entry -> entry.code == word.get(58, 4))
            .findFirst()
            .orElseThrow(() -> Unmodelled.named("ALU_EXTENDED", at));
    int address = word.get(0, 22);
    int end = address + word.get(50, 7) + 1;
    claim(at, address, end - address);
    List<AluGroup> groups = new ArrayList<>();
    for (int next = address; next < end; ) {
      AluGroup group = group(next, end);
      groups.add(group);
      next += group.instructions().size() + group.literals().size() / 2;
    }
    return new ControlFlow.Alu(
        opcode,
        address,
        new ControlFlow.Kcache(word.get(22, 4), word.get(30, 2), word.get(34, 8)),
        new ControlFlow.Kcache(word.get(26, 4), word.get(32, 2), word.get(42, 8)),
        word.get(50, 7),
        word.has(57),
        word.has(62),
        word.has(63),
        List.copyOf(groups));
  }

  private AluGroup group(int start, int clauseEnd) {
    List<AluInstruction> instructions = new ArrayList<>();
    int at = start;
    do {
      instructions.add(alu(at++));
    } while (at < clauseEnd && !instructions.getLast().common().isLast());
    int needed = new AluGroup(start, instructions, List.of()).literalsNeeded();
    List<Integer> literals = new ArrayList<>();
    for (; literals.size() < needed && at < clauseEnd; at++) {
      literals.add((int) word(at).bits);
      literals.add((int) (word(at).bits >> 32));
    }
    return new AluGroup(start, List.copyOf(instructions), List.copyOf(literals));
  }

  private AluInstruction alu(int at) {
    Word word = word(at);
    boolean hasThree = word.get(47, 3) != 0;
    int number = hasThree ? word.get(45, 5) : word.get(39, 8);
    boolean isLds = hasThree && number == LDS_IDX_OP;
    List<AluSource> sources = new ArrayList<>();
    for (int i = 0; i < (hasThree ? 3 : 2); i++) {
      int start = i == 2 ? 32 : 13 * i;
      sources.add(
          new AluSource(
              word.get(start, 9),
              word.get(start + 10, 2),
              word.has(start + 9),
              !isLds && word.has(start + 12),
              !hasThree && word.has(32 + i)));
    }
    Common common =
        new Common(
            List.copyOf(sources),
            word.get(26, 3),
            word.get(29, 2),
            word.has(31),
            word.get(50, 3),
            word.get(61, 2));
    if (isLds) {
      int offset =
          word.get(59, 1)
              | word.get(44, 1) << 1
              | word.get(60, 1) << 2
              | word.get(63, 1) << 3
              | word.get(12, 1) << 4
              | word.get(25, 1) << 5;
      return new AluInstruction.Lds(
          LdsOpcode.of(word.get(53, 6)).orElseThrow(() -> Unmodelled.lds(word.get(53, 6), at)),
          common,
          offset);
    }
    AluOpcode opcode =
        AluOpcode.of(number, hasThree).orElseThrow(() -> Unmodelled.alu(number, hasThree, at));
    return new AluInstruction.Arithmetic(
        opcode,
        common,
        word.get(53, 7),
        word.has(60),
        word.has(63),
        hasThree || word.has(36),
        !hasThree && word.has(34),
        !hasThree && word.has(35),
        hasThree ? 0 : word.get(37, 2));
  }

  private Fetch fetch(int at) {
    Word word = word(at);
    Word last = word(at + 1);
    Fetch.Index index = new Fetch.Index(word.get(16, 7), word.has(23), word.get(24, 2));
    Fetch.Result result =
        new Fetch.Result(
            word.get(32, 7),
            word.has(39),
            List.of(word.get(41, 3), word.get(44, 3), word.get(47, 3), word.get(50, 3)),
            word.has(53),
            word.get(54, 6),
            word.get(60, 2),
            word.has(62),
            word.has(63));
    if (word.get(0, 5) == 0) {
      return new Fetch.Vertex(
          word.get(5, 2),
          word.has(7),
          word.get(8, 8),
          index,
          word.get(26, 6),
          result,
          last.get(0, 16),
          last.get(16, 2),
          last.has(18),
          last.has(19),
          last.has(20),
          last.get(21, 2));
    }
    if (word.get(0, 5) == 2 && word.get(8, 3) == 0) {
      return new Fetch.Scratch(
          word.get(5, 2),
          word.has(7),
          word.has(11),
          word.has(12),
          index,
          word.get(26, 4),
          result,
          last.get(0, 13),
          last.get(16, 2),
          last.get(20, 12));
    }
    throw Unmodelled.fetch(word.get(0, 5), at);
  }

  private Word word(int at) {
    if (8L * at + 8 > code.capacity()) {
      throw new BadObjectException("the code is cut off at word " + at);
    }
    return new Word(code.getLong(8 * at));
  }
}
