package dev.lowtide.backend.r600.emit;

import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.WriteOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instruction as the hardware has it: 64 bits, or 128 for a fetch. Addresses count 64 bits. */
public sealed interface Word {
  /** The CF instructions that start an ALU clause. */
  enum ClauseKind {
    ALU(8),
    ALU_PUSH_BEFORE(9),
    ALU_POP_AFTER(10),
    ALU_BREAK(14);

    final int number;

    ClauseKind(int number) {
      this.number = number;
    }
  }

  /** The other CF instructions, by LLVM's names. */
  enum FlowKind {
    PAD(0),
    CF_END(0),
    TEX(1),
    END_LOOP(5),
    LOOP_START_DX10(6),
    CONTINUE(8),
    LOOP_BREAK(9),
    JUMP(10),
    PUSH(11),
    ELSE(13),
    POP(14),
    CALL_FS(19),
    WAIT_ACK(26),
    HALT(31);

    final int number;

    FlowKind(int number) {
      this.number = number;
    }
  }

  /**
   * Starts an ALU clause of so many words.
   *
   * @param windows for each of the two kcache sets, the first of the two lines of 16 constants that
   *     it locks, counting through the buffers, or -1
   */
  record AluClause(ClauseKind kind, int address, int words, List<Integer> windows)
      implements Word {}

  /** {@code count} is a fetch clause's length less one, or else how many to pop. */
  record Flow(FlowKind kind, int address, int count) implements Word {}

  /**
   * Writes the channels of a GPR that are in the mask.
   *
   * @param indexGpr the GPR whose X is added to the address, or -1
   * @param element the first element of scratch memory, of which there are {@code elements}
   * @param returns whether an atomic has the number of the form that returns the old value
   */
  record Export(
      WriteOp op,
      int gpr,
      int mask,
      int indexGpr,
      int element,
      int elements,
      boolean returns,
      boolean acknowledged,
      boolean endsProgram)
      implements Word {}

  /**
   * Exports to the next stage.
   *
   * @param selectors for each component, a channel of the GPR, or 4 for zero, 5 for one, 7 for none
   * @param done whether it is the last of its type
   */
  record Output(
      int type, int base, int gpr, List<Integer> selectors, boolean done, boolean endsProgram)
      implements Word {
    boolean isEmpty() {
      return selectors.stream().allMatch(selector -> selector == Words.NOT_WRITTEN);
    }
  }

  /**
   * Reads so many bytes, as in {@link Task.Fetch}.
   *
   * @param selectors for each channel of the GPR, the component that it gets, or 7 for none
   * @param index the register of the address, four to a GPR, or -1
   */
  record Read(
      int gpr,
      List<Integer> selectors,
      int index,
      int buffer,
      int offset,
      int elements,
      int bytes,
      boolean signed)
      implements Word {}

  /** An operand's field. A selector below 128 is a GPR. */
  record Source(int selector, int channel, boolean relative, boolean negated, boolean absolute) {
    static final int KCACHE = 128;
    static final int LITERAL = 253;
    static final int PV = 254;
    static final int PS = 255;
  }

  /** Where a result goes, and what else it sets. */
  record Destination(
      int gpr,
      int channel,
      boolean writes,
      boolean relative,
      boolean clamps,
      boolean setsExecMask,
      boolean setsPredicate) {}

  /**
   * One slot of a group. {@code predicate} is 0 to run always, 2 where the predicate is false and 3
   * where true.
   */
  record Slot(
      AluOp op,
      Destination destination,
      List<Source> sources,
      int swizzle,
      int predicate,
      boolean last)
      implements Word {}

  /** Two literals. One that is null is the address of the constant tables. */
  record Literals(@Nullable Integer first, @Nullable Integer second) implements Word {}
}
