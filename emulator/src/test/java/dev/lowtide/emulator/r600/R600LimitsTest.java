package dev.lowtide.emulator.r600;

import static dev.lowtide.emulator.r600.Assembler.ADD_INT;
import static dev.lowtide.emulator.r600.Assembler.ALU;
import static dev.lowtide.emulator.r600.Assembler.BCNT_INT;
import static dev.lowtide.emulator.r600.Assembler.BREAK;
import static dev.lowtide.emulator.r600.Assembler.CNDE_INT;
import static dev.lowtide.emulator.r600.Assembler.END_LOOP;
import static dev.lowtide.emulator.r600.Assembler.JUMP;
import static dev.lowtide.emulator.r600.Assembler.LAST;
import static dev.lowtide.emulator.r600.Assembler.LITERAL;
import static dev.lowtide.emulator.r600.Assembler.LOOP_START;
import static dev.lowtide.emulator.r600.Assembler.MOV;
import static dev.lowtide.emulator.r600.Assembler.MOVA_INT;
import static dev.lowtide.emulator.r600.Assembler.MULLO_INT;
import static dev.lowtide.emulator.r600.Assembler.ONE;
import static dev.lowtide.emulator.r600.Assembler.POP;
import static dev.lowtide.emulator.r600.Assembler.POP_QUEUE;
import static dev.lowtide.emulator.r600.Assembler.PRED_SETE_INT;
import static dev.lowtide.emulator.r600.Assembler.PS;
import static dev.lowtide.emulator.r600.Assembler.PUSH;
import static dev.lowtide.emulator.r600.Assembler.PV;
import static dev.lowtide.emulator.r600.Assembler.RELATIVE;
import static dev.lowtide.emulator.r600.Assembler.TO_EXEC;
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
import static dev.lowtide.emulator.r600.Assembler.swizzle;
import static dev.lowtide.emulator.r600.Assembler.t;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.GpuFault;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Breaks each limit of the hardware, and expects to be told the instruction and the limit. */
class R600LimitsTest {
  private static DynamicTest breaks(String limit, String instruction, Assembler kernel) {
    return DynamicTest.dynamicTest(
        limit,
        () -> {
          GpuFault fault = assertThrows(GpuFault.class, () -> kernel.run(1));
          assertEquals(GpuFault.Kind.ILLEGAL_CODE, fault.kind(), fault.getMessage());
          assertTrue(
              fault.getMessage().contains(limit) && fault.getMessage().contains(instruction),
              fault.getMessage());
        });
  }

  private static Assembler alu(long... words) {
    return new Assembler().alu(words);
  }

  private static long one(int gpr, int channel) {
    return op(MOV, t(gpr, channel), ONE, 0);
  }

  @TestFactory
  List<DynamicTest> slots() {
    return List.of(
        breaks(
            "at most 5 instructions",
            "MOV * T4.W",
            alu(one(2, X), one(2, Y), one(2, Z), one(2, W), one(3, W), one(4, W) | LAST)),
        breaks(
            "one trans slot",
            "MULLO_INT * T2.Y",
            alu(op(MULLO_INT, t(2, X), ONE, ONE), op(MULLO_INT, t(2, Y), ONE, ONE) | LAST)),
        breaks(
            "cannot run in the trans slot",
            "BCNT_INT * T3.X",
            alu(one(2, X), op(BCNT_INT, t(3, X), ONE, 0) | LAST)),
        breaks("must be in slot X", "LDS_WRITE", alu(lds(0x0d, ZERO, ONE) | 1L << 61 | LAST)),
        breaks(
            "at most one PRED_SET",
            "PRED_SETE_INT",
            alu(masked(PRED_SETE_INT, ONE, ONE), masked(PRED_SETE_INT, ONE, ONE) | LAST)),
        breaks("all four vector slots", "DOT4", alu(op(0xbe, t(2, X), ONE, ONE) | LAST)),
        breaks("write the same register", "MOV * T2.X", alu(one(2, X), one(2, X) | LAST)));
  }

  @TestFactory
  List<DynamicTest> readPorts() {
    return List.of(
        breaks(
            "read both T2.X and T3.X in cycle 0",
            "MOV * T4.Y",
            alu(op(MOV, t(4, X), t(2, X), 0), op(MOV, t(4, Y), t(3, X), 0) | LAST)),
        breaks(
            "read both T2.X and T3.X in cycle 2",
            "MULLO_INT",
            alu(
                op(MOV, t(4, X), t(2, X), 0) | swizzle(4),
                op(MULLO_INT, t(4, Y), t(3, X), ONE) | LAST)),
        breaks(
            "has no bank swizzle 4",
            "MULLO_INT",
            alu(op(MULLO_INT, t(2, X), ONE, ONE) | swizzle(4) | LAST)),
        breaks(
            "at most 2 constants",
            "CNDE_INT",
            alu(one(2, X), op(CNDE_INT, t(3, X), ONE, ZERO, kc(0, X)) | LAST)),
        breaks(
            "in cycle 0, which a constant takes",
            "CNDE_INT",
            alu(one(2, X), op(CNDE_INT, t(3, X), ONE, t(0, X), t(0, Y)) | LAST)),
        breaks(
            "at most 2 pairs",
            "CNDE_INT",
            alu(op(CNDE_INT, t(2, X), kc(0, X), kc(0, Z), kc(1, X)) | LAST)));
  }

  @Test
  void bankSwizzlesResolveAConflict() {
    Assembler kernel =
        alu(op(ADD_INT, t(2, X), t(0, X), ONE), op(MOV, t(4, Y), t(3, X), 0) | swizzle(2) | LAST);
    assertArrayEquals(new int[] {1, 2}, kernel.storeResult().run(2));
  }

  @TestFactory
  List<DynamicTest> operands() {
    return List.of(
        breaks("past the 8 GPRs", "MOV * T8.X", alu(one(8, X) | LAST)),
        breaks("outside the 16 constants", "KC0[16].X", alu(op(MOV, t(2, X), kc(16, X), 0) | LAST)),
        breaks("outside the 0 constants", "KC1[0].X", alu(op(MOV, t(2, X), kc(32, X), 0) | LAST)),
        breaks(
            "gave no result in that slot",
            "PV.X",
            alu(one(2, X) | LAST).alu(op(MOV, t(2, X), PV, 0) | LAST)),
        breaks(
            "gave no result in that slot",
            "PS",
            alu(one(2, X) | LAST, op(MOV, t(2, X), PS, 0) | LAST)),
        breaks(
            "before a MOVA_INT",
            "T(2 + AR.x)",
            alu(masked(MOVA_INT, ZERO, 0), op(MOV, t(3, Y), t(2, X) | RELATIVE, 0) | LAST)),
        breaks(
            "before a MOVA_INT",
            "T(2 + AR.x)",
            alu(masked(MOVA_INT, ZERO, 0) | LAST)
                .alu(op(MOV, t(3, Y), t(2, X) | RELATIVE, 0) | LAST)),
        breaks("selector 1 is reserved", "MOV", alu(one(2, X) | 1L << 29 | LAST)),
        breaks(
            "read while it is empty",
            "OQAP",
            alu(lds(0x32, ZERO, 0), op(MOV, t(2, Y), POP_QUEUE, 0) | LAST)),
        breaks("left in the LDS queue", "ALU 0", alu(lds(0x32, ZERO, 0) | LAST)),
        breaks("needs a multiple of 4", "LDS_WRITE", alu(lds(0x0d, ONE, ONE) | LAST)));
  }

  @TestFactory
  List<DynamicTest> clauses() {
    return List.of(
        breaks("at most 128 words", "MOV T2.X", alu(one(2, X))),
        breaks(
            "within a group or its literals",
            "literal.z",
            alu(op(MOV, t(2, X), t(LITERAL, Z), 0) | LAST, literals(1, 2))),
        breaks("at most 16 fetches", "TEX 16", new Assembler().fetch(3, 2, t(0, X), 17)),
        breaks(
            "start at an even word",
            "TEX 0 @25",
            alu(0, 1L << 60 | 13L << 54, 0, 0).withoutLast().flow(1, 25, 0)),
        breaks(
            "before a WAIT_ACK",
            "READ_SCRATCH",
            new Assembler().writeScratch(0, 0, 1, true).readScratch(2, 0, 0)),
        breaks(
            "cannot be waited for",
            "READ_SCRATCH",
            new Assembler().writeScratch(0, 0, 1, false).flow(WAIT_ACK, 0, 0).readScratch(2, 0, 0)),
        breaks("before a WAIT_ACK", "#160", R600BehaviourTest.returningAtomic(false)));
  }

  @TestFactory
  List<DynamicTest> stack() {
    return List.of(
        breaks(
            "needs 2 entries here, and the kernel declares 1",
            "CF 3: PUSH",
            new Assembler()
                .stackEntries(1)
                .flow(PUSH, 1, 0)
                .flow(PUSH, 2, 0)
                .flow(PUSH, 3, 0)
                .flow(PUSH, 4, 0)),
        breaks(
            "needs 2 entries here",
            "ALU_PUSH_BEFORE",
            R600BehaviourTest.branchesInALoop().stackEntries(1)),
        breaks(
            "holds only 0 pushes",
            "POP @2",
            new Assembler().flow(LOOP_START, 3, 0).flow(POP, 2, 1)),
        breaks("in no loop", "LOOP_BREAK", new Assembler().flow(BREAK, 1, 0)),
        breaks(
            "top of the stack is no loop",
            "END_LOOP",
            new Assembler().flow(LOOP_START, 3, 0).flow(PUSH, 2, 0).flow(END_LOOP, 1, 0)),
        breaks("another stack depth", "PUSH", new Assembler().flow(JUMP, 2, 0).flow(PUSH, 2, 0)),
        breaks(
            "past the end of the CF program",
            "JUMP @99",
            new Assembler()
                .clause(ALU, masked(PRED_SETE_INT, ONE, ZERO) | TO_EXEC | LAST)
                .flow(JUMP, 99, 0)));
  }
}
