package dev.lowtide.emulator.r600;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.TestObjects;
import dev.lowtide.emulator.dispatch.Launch;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.r600.exec.R600Kernels;
import dev.lowtide.emulator.tier.Tier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Puts R600 kernels together from the fields in Mesa's tables. The CF program has 24 words, and the
 * clauses follow it.
 */
public final class Assembler {
  static final int X = 0;
  static final int Y = 1;
  static final int Z = 2;
  static final int W = 3;

  static final int ZERO = 248;
  static final int ONE = 250;
  static final int LITERAL = 253;
  static final int PV = 254;
  static final int PS = 255;
  static final int POP_QUEUE = 221;

  static final long LAST = 1L << 31;
  static final long IF_FALSE = 2L << 29;
  static final long IF_TRUE = 3L << 29;
  static final long TO_EXEC = 1L << 34;
  static final long TO_PREDICATE = 1L << 35;
  static final long WRITE = 1L << 36;
  static final long RELATIVE_RESULT = 1L << 60;
  static final int RELATIVE = 1 << 9;

  static final int MUL = 0x01;
  static final int MUL_IEEE = 0x02;
  static final int LSHR = 0x16;
  static final int LSHL = 0x17;
  static final int MOV = 0x19;
  static final int AND_INT = 0x30;
  static final int ADD_INT = 0x34;
  static final int PRED_SETE_INT = 0x42;
  static final int PRED_SETGT_INT = 0x43;
  static final int GROUP_BARRIER = 0x54;
  static final int MULLO_INT = 0x8f;
  static final int BCNT_INT = 0xaa;
  static final int MOVA_INT = 0xcc;
  static final int MULADD_UINT24 = 0x10;
  static final int CNDE_INT = 0x1c;

  static final int ALU = 8;
  static final int ALU_PUSH_BEFORE = 9;
  static final int ALU_POP_AFTER = 10;
  static final int ALU_BREAK = 14;
  static final int END_LOOP = 5;
  static final int LOOP_START = 6;
  static final int CONTINUE = 8;
  static final int BREAK = 9;
  static final int JUMP = 10;
  static final int PUSH = 11;
  static final int ELSE = 13;
  static final int POP = 14;
  static final int WAIT_ACK = 26;

  private static final int PROGRAM_WORDS = 24;
  private static final long ACKNOWLEDGED = 2L << 13 | 1L << 62;

  private final List<Long> program = new ArrayList<>();
  private final List<Long> clauses = new ArrayList<>();
  private int stackEntries = 2;

  static int t(int gpr, int channel) {
    return gpr | channel << 10;
  }

  static int kc(int index, int channel) {
    return t(128 + index, channel);
  }

  static long op(int opcode, int result, int a, int b) {
    return a | (long) b << 13 | WRITE | (long) opcode << 39 | result(result);
  }

  static long op(int opcode, int result, int a, int b, int c) {
    return a | (long) b << 13 | (long) c << 32 | (long) opcode << 45 | result(result);
  }

  /** An instruction that writes no register. */
  static long masked(int opcode, int a, int b) {
    return op(opcode, 0, a, b) & ~WRITE;
  }

  static long lds(int opcode, int address, int data) {
    return address | (long) data << 13 | 0x11L << 45 | (long) opcode << 53;
  }

  static long swizzle(int number) {
    return (long) number << 50;
  }

  static long literals(int x, int y) {
    return (long) y << 32 | Integer.toUnsignedLong(x);
  }

  private static long result(int register) {
    return (long) (register & 127) << 53 | (long) (register >> 10) << 61;
  }

  Assembler stackEntries(int entries) {
    stackEntries = entries;
    return this;
  }

  /** An ALU clause that locks the first 16 constants. */
  Assembler clause(int opcode, long... words) {
    program.add(place(words) | 1L << 30 | (words.length - 1L) << 50 | (long) opcode << 58);
    return this;
  }

  /** Drops the last CF instruction, and leaves its clause's words in place. */
  Assembler withoutLast() {
    program.removeLast();
    return this;
  }

  Assembler alu(long... words) {
    return clause(ALU, words);
  }

  Assembler flow(int opcode, int address, int pops) {
    program.add(address | (long) pops << 32 | (long) opcode << 54);
    return this;
  }

  /** A clause of so many fetches of one dword into a register's X. */
  Assembler fetch(int buffer, int gpr, int index, int count) {
    long word =
        2 << 5
            | buffer << 8
            | (index & 127) << 16
            | (index >> 10) << 24
            | (long) gpr << 32
            | 0xff8L << 41
            | 13L << 54
            | 1L << 60;
    return fetches(LongStream.range(0, 2L * count).map(i -> i % 2 == 0 ? word : 0).toArray());
  }

  Assembler readScratch(int gpr, int base, int indexGpr) {
    return fetches(
        2
            | 3 << 5
            | 1 << 12
            | indexGpr << 16
            | (long) gpr << 32
            | 0x688L << 41
            | 34L << 54
            | 1L << 60,
        base);
  }

  Assembler writeScratch(int gpr, int base, int mask, boolean acknowledged) {
    program.add(
        base
            | gpr << 15
            | 3L << 30
            | (long) mask << 44
            | 0x50L << 54
            | (acknowledged ? ACKNOWLEDGED : 0));
    return this;
  }

  Assembler rat(int opcode, int gpr, int indexGpr, boolean acknowledged) {
    program.add(
        opcode << 4
            | 1 << 13
            | gpr << 15
            | (long) indexGpr << 23
            | 1L << 44
            | 0x56L << 54
            | (acknowledged ? ACKNOWLEDGED : 0));
    return this;
  }

  /** Puts the dword index of the first argument's buffer into T7.X. */
  Assembler indexBuffer() {
    return alu(op(LSHR, t(7, X), kc(2, Y), LITERAL) | LAST, 2);
  }

  /** Stores T2.X in the work-item's element of that buffer. */
  Assembler storeResult() {
    return indexBuffer().alu(op(ADD_INT, t(7, X), t(7, X), t(0, X)) | LAST).rat(2, 2, 7, false);
  }

  private Assembler fetches(long... words) {
    if (clauses.size() % 2 != 0) {
      clauses.add(0L);
    }
    program.add(place(words) | (words.length / 2 - 1L) << 42 | 1L << 54);
    return this;
  }

  private int place(long... words) {
    int address = PROGRAM_WORDS + clauses.size();
    Arrays.stream(words).forEach(clauses::add);
    return address;
  }

  /** The kernel has 8 GPRs, 512 bytes of LDS and two elements of scratch. */
  public byte[] object() {
    Stream<Long> ended =
        Stream.concat(program.stream(), Stream.generate(() -> 1L << 53)).limit(PROGRAM_WORDS);
    return TestObjects.r600(
        Stream.concat(ended, clauses.stream()).mapToLong(Long::longValue).toArray(),
        0x288d4,
        8 | stackEntries << 8,
        0x288e8,
        128,
        0x28830,
        8);
  }

  /** Runs one group on a buffer with an int for each work-item, in each tier, and returns that. */
  int[] run(int items) {
    int[] interpreted = run(items, Tier.EVALUATOR, false);
    assertArrayEquals(interpreted, run(items, Tier.SCALAR, false));
    assertArrayEquals(interpreted, run(items, Tier.VECTOR, false));
    return interpreted;
  }

  int[] run(int items, Tier tier, boolean lenient) {
    ByteBuffer buffer = ByteBuffer.allocate(4 * items).order(ByteOrder.LITTLE_ENDIAN);
    Launch.run(
        new R600Kernels(ElfFile.parse(object())),
        "k",
        LaunchGrid.linear(items, items),
        List.of(new KernelArgument.Buffer(buffer.array())),
        LaunchOptions.of(1, 10_000, lenient).withJunk(1),
        tier);
    int[] values = new int[items];
    buffer.asIntBuffer().get(values);
    return values;
  }
}
