package dev.lowtide.emulator.r600;

import static dev.lowtide.emulator.r600.Assembler.ADD_INT;
import static dev.lowtide.emulator.r600.Assembler.ALU_BREAK;
import static dev.lowtide.emulator.r600.Assembler.ALU_POP_AFTER;
import static dev.lowtide.emulator.r600.Assembler.ALU_PUSH_BEFORE;
import static dev.lowtide.emulator.r600.Assembler.AND_INT;
import static dev.lowtide.emulator.r600.Assembler.BREAK;
import static dev.lowtide.emulator.r600.Assembler.CONTINUE;
import static dev.lowtide.emulator.r600.Assembler.ELSE;
import static dev.lowtide.emulator.r600.Assembler.END_LOOP;
import static dev.lowtide.emulator.r600.Assembler.GROUP_BARRIER;
import static dev.lowtide.emulator.r600.Assembler.IF_FALSE;
import static dev.lowtide.emulator.r600.Assembler.IF_TRUE;
import static dev.lowtide.emulator.r600.Assembler.JUMP;
import static dev.lowtide.emulator.r600.Assembler.LAST;
import static dev.lowtide.emulator.r600.Assembler.LITERAL;
import static dev.lowtide.emulator.r600.Assembler.LOOP_START;
import static dev.lowtide.emulator.r600.Assembler.LSHL;
import static dev.lowtide.emulator.r600.Assembler.MOV;
import static dev.lowtide.emulator.r600.Assembler.MOVA_INT;
import static dev.lowtide.emulator.r600.Assembler.MUL;
import static dev.lowtide.emulator.r600.Assembler.MULADD_UINT24;
import static dev.lowtide.emulator.r600.Assembler.MUL_IEEE;
import static dev.lowtide.emulator.r600.Assembler.ONE;
import static dev.lowtide.emulator.r600.Assembler.POP;
import static dev.lowtide.emulator.r600.Assembler.POP_QUEUE;
import static dev.lowtide.emulator.r600.Assembler.PRED_SETE_INT;
import static dev.lowtide.emulator.r600.Assembler.PRED_SETGT_INT;
import static dev.lowtide.emulator.r600.Assembler.PV;
import static dev.lowtide.emulator.r600.Assembler.RELATIVE;
import static dev.lowtide.emulator.r600.Assembler.RELATIVE_RESULT;
import static dev.lowtide.emulator.r600.Assembler.TO_EXEC;
import static dev.lowtide.emulator.r600.Assembler.TO_PREDICATE;
import static dev.lowtide.emulator.r600.Assembler.W;
import static dev.lowtide.emulator.r600.Assembler.WAIT_ACK;
import static dev.lowtide.emulator.r600.Assembler.X;
import static dev.lowtide.emulator.r600.Assembler.Y;
import static dev.lowtide.emulator.r600.Assembler.Z;
import static dev.lowtide.emulator.r600.Assembler.ZERO;
import static dev.lowtide.emulator.r600.Assembler.kc;
import static dev.lowtide.emulator.r600.Assembler.lds;
import static dev.lowtide.emulator.r600.Assembler.literals;
import static dev.lowtide.emulator.r600.Assembler.masked;
import static dev.lowtide.emulator.r600.Assembler.op;
import static dev.lowtide.emulator.r600.Assembler.t;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.tier.Tier;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What llc's code never shows, or shows only by luck. */
public class R600BehaviourTest {
  private static final int RESULT = t(2, X);
  private static final int ID = t(0, X);

  private static int[] each(int items, IntUnaryOperator value) {
    return IntStream.range(0, items).map(value).toArray();
  }

  private static int floatResult(int opcode, float a, float b) {
    return new Assembler()
        .alu(
            op(opcode, RESULT, LITERAL, t(LITERAL, Y)) | LAST,
            literals(Float.floatToRawIntBits(a), Float.floatToRawIntBits(b)))
        .storeResult()
        .run(1)[0];
  }

  @Test
  void theSlotsOfAGroupReadBeforeAnyWrites() {
    Assembler swap =
        new Assembler()
            .alu(
                op(MOV, t(2, X), ONE, 0),
                op(MOV, t(2, Y), ID, 0) | LAST,
                op(MOV, t(2, X), t(2, Y), 0),
                op(MOV, t(2, Y), PV, 0) | LAST,
                op(MULADD_UINT24, RESULT, t(2, X), LITERAL, t(2, Y)) | LAST,
                10);
    assertArrayEquals(each(3, id -> 10 * id + 1), swap.storeResult().run(3));
  }

  @Test
  void legacyMultiplyMakesZeroOfInfinity() {
    assertEquals(0, floatResult(MUL, 0, Float.POSITIVE_INFINITY));
    assertEquals(0x7fc00000, floatResult(MUL_IEEE, 0, Float.POSITIVE_INFINITY));
  }

  @Test
  void arithmeticFlushesDenormalsAndMovesDoNot() {
    assertEquals(0x80000000, floatResult(MUL_IEEE, -Float.MIN_NORMAL, 0.5f));
    assertEquals(0, floatResult(MUL_IEEE, Float.MIN_VALUE, 0x1p100f));
    assertEquals(1, floatResult(MOV, Float.MIN_VALUE, 0));
  }

  @Test
  void conversionsRoundAndSaturate() {
    assertEquals(2, floatResult(0x50, 1.75f, 0));
    assertEquals(Integer.MIN_VALUE, floatResult(0x50, -1e20f, 0));
    assertEquals(-1, floatResult(0x9a, 1e20f, 0));
    assertEquals(0, floatResult(0x9a, -3, 0));
  }

  @Test
  void dot4AddsTheProductsOfAllSlots() {
    long[] words =
        LongStream.concat(
                IntStream.range(0, 4)
                    .mapToLong(
                        i ->
                            op(0xbe, t(2 + i, i), t(LITERAL, i), t(LITERAL, i))
                                | (i == 3 ? LAST : 0)),
                LongStream.of(
                    literals(0x3f800000, 0x40000000),
                    literals(0x40400000, 0x40800000),
                    op(MOV, RESULT, t(5, W), 0) | LAST))
            .toArray();
    assertEquals(30f, Float.intBitsToFloat(new Assembler().alu(words).storeResult().run(1)[0]));
  }

  @Test
  void thePredicateChoosesLanes() {
    Assembler kernel =
        new Assembler()
            .alu(
                masked(PRED_SETGT_INT, ID, ONE) | TO_PREDICATE | LAST,
                op(MOV, RESULT, LITERAL, 0) | IF_TRUE | LAST,
                7,
                op(MOV, RESULT, LITERAL, 0) | IF_FALSE | LAST,
                9);
    assertArrayEquals(new int[] {9, 9, 7, 7}, kernel.storeResult().run(4));
  }

  /** for (i = 1; i <= id; i++) { if (i % 2 == 0) continue; else sum += i; sum += 100; } */
  public static Assembler branchesInALoop() {
    int i = t(3, X);
    return new Assembler()
        .alu(op(MOV, RESULT, ZERO, 0), op(MOV, i, ZERO, 0) | LAST)
        .flow(LOOP_START, 14, 0)
        .clause(
            ALU_PUSH_BEFORE,
            op(ADD_INT, i, i, ONE) | LAST,
            masked(PRED_SETGT_INT, i, ID) | TO_EXEC | LAST)
        .flow(JUMP, 6, 1)
        .flow(BREAK, 13, 0)
        .flow(POP, 6, 1)
        .clause(
            ALU_PUSH_BEFORE,
            masked(AND_INT, i, ONE) | LAST,
            masked(PRED_SETE_INT, PV, ZERO) | TO_EXEC | LAST)
        .flow(JUMP, 9, 0)
        .flow(CONTINUE, 13, 0)
        .flow(ELSE, 11, 1)
        .clause(ALU_POP_AFTER, op(ADD_INT, RESULT, RESULT, i) | LAST)
        .alu(op(ADD_INT, RESULT, RESULT, LITERAL) | LAST, 100)
        .flow(0, 0, 0)
        .flow(END_LOOP, 2, 0)
        .storeResult();
  }

  @Test
  void lanesBreakContinueAndBranchOnTheirOwn() {
    assertArrayEquals(
        each(
            70, id -> IntStream.rangeClosed(1, id).filter(i -> i % 2 == 1).map(i -> i + 100).sum()),
        branchesInALoop().run(70));
  }

  @Test
  void aClauseCanBreak() {
    Assembler kernel =
        new Assembler()
            .alu(op(MOV, RESULT, ZERO, 0) | LAST)
            .flow(LOOP_START, 5, 0)
            .clause(ALU_BREAK, masked(PRED_SETGT_INT, ID, RESULT) | TO_EXEC | LAST)
            .alu(op(ADD_INT, RESULT, RESULT, ONE) | LAST)
            .flow(END_LOOP, 2, 0);
    assertArrayEquals(each(9, id -> id), kernel.storeResult().run(9));
  }

  @Test
  void eachLaneAddressesItsOwnRegister() {
    Assembler kernel =
        new Assembler()
            .alu(
                op(MOV, t(3, Y), LITERAL, 0),
                op(MOV, t(4, Y), t(LITERAL, Y), 0) | LAST,
                literals(30, 40),
                masked(MOVA_INT, ID, 0) | LAST,
                op(ADD_INT, t(3, Y), t(3, Y) | RELATIVE, ONE) | RELATIVE_RESULT | LAST,
                op(MULADD_UINT24, RESULT, t(3, Y), LITERAL, t(4, Y)) | LAST,
                100);
    assertArrayEquals(new int[] {3140, 3041}, kernel.storeResult().run(2));
    GpuFault fault = assertThrows(GpuFault.class, () -> kernel.run(6));
    assertTrue(
        fault.getMessage().contains("work-item (5, 0, 0): AR.x selects T8"), fault.getMessage());
  }

  @Test
  void aBarrierLetsWavesExchangeValuesThroughTheQueue() {
    Assembler kernel =
        new Assembler()
            .alu(
                op(LSHL, t(3, X), ID, LITERAL) | LAST,
                2,
                lds(0x0d, t(3, X), ID) | LAST,
                masked(GROUP_BARRIER, 0, 0) | LAST,
                op(0x32, t(4, X), t(3, X), LITERAL) | LAST,
                256,
                lds(0x32, t(4, X), 0) | LAST,
                lds(0x32, t(3, X), 0) | LAST,
                op(MOV, RESULT, POP_QUEUE, 0) | LAST,
                op(MULADD_UINT24, RESULT, RESULT, LITERAL, POP_QUEUE) | LAST,
                1000);
    assertArrayEquals(each(128, id -> 1000 * (id ^ 64) + id), kernel.storeResult().run(128));
  }

  @Test
  void scratchKeepsEachLanesChannels() {
    Assembler kernel =
        new Assembler()
            .alu(
                op(ADD_INT, t(3, X), ID, LITERAL),
                op(ADD_INT, t(3, Z), ID, t(LITERAL, Y)) | LAST,
                literals(100, 200))
            .writeScratch(3, 0, 5, true)
            .writeScratch(0, 1, 1, true)
            .writeScratch(3, 1, 4, true)
            .flow(WAIT_ACK, 0, 0)
            .alu(op(AND_INT, t(4, X), ID, ONE) | LAST)
            .readScratch(5, 0, 4)
            .alu(op(ADD_INT, RESULT, t(5, X), t(5, Z)) | LAST);
    assertArrayEquals(
        each(100, id -> 2 * id + (id % 2 == 0 ? 300 : 200)), kernel.storeResult().run(100));
  }

  /**
   * Mesa's sequence: every lane adds 1 to the buffer's first element, and fetches the old value
   * into T2.X.
   */
  static Assembler returningAtomic(boolean waits) {
    int all = 251;
    return new Assembler()
        .indexBuffer()
        .alu(
            op(0xb7, t(3, X), all, 0),
            op(0xb3, t(3, Y), all, 0),
            op(MULADD_UINT24, t(3, Z), 233, LITERAL, 231) | LAST,
            256,
            op(MOV, t(4, X), ONE, 0),
            op(MULADD_UINT24, t(4, Y), t(3, Z), LITERAL, t(3, X)) | LAST,
            64)
        .rat(39, 4, 7, true)
        .flow(waits ? WAIT_ACK : 0, 0, 0)
        .fetch(160, 2, t(4, Y), 1);
  }

  @Test
  void anAtomicReturnsItsOldValueThroughTheReturnBuffer() {
    assertArrayEquals(
        each(100, id -> id),
        returningAtomic(true).alu(masked(GROUP_BARRIER, 0, 0) | LAST).storeResult().run(100));
  }

  @Test
  void llcsByteAddressedAtomicIsRefusedUnlessLenient() {
    Assembler kernel =
        new Assembler()
            .alu(op(MOV, t(3, X), ONE, 0), op(MOV, t(4, X), kc(2, Y), 0) | LAST)
            .rat(39, 3, 4, false);
    assertEquals(
        GpuFault.Kind.ILLEGAL_CODE, assertThrows(GpuFault.class, () -> kernel.run(2)).kind());
    assertArrayEquals(new int[] {2, 0}, kernel.run(2, Tier.EVALUATOR, true));
  }

  @Test
  void aMaskedStoreTouchesOnlyItsBytes() {
    byte[] object =
        new Assembler()
            .indexBuffer()
            .alu(
                op(MOV, t(3, X), LITERAL, 0),
                op(MOV, t(3, W), t(LITERAL, Y), 0) | LAST,
                literals(0x5a00, 0xff00))
            .rat(17, 3, 7, false)
            .object();
    byte[] buffer = {1, 2};
    GpuObject.load(object)
        .launch(
            "k",
            LaunchGrid.linear(1, 1),
            List.of(new KernelArgument.Buffer(buffer)),
            LaunchOptions.of(1, 100, false));
    assertArrayEquals(new byte[] {1, 0x5a}, buffer);
  }

  @Test
  void anUnsupportedInstructionIsNamed() {
    BadObjectException error =
        assertThrows(
            BadObjectException.class,
            () -> new Assembler().alu(op(0xd6, RESULT, ID, ID) | LAST).run(1));
    assertEquals("kernel k: unsupported instruction INTERP_XY at word 24", error.getMessage());
  }
}
