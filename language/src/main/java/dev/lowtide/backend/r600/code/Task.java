package dev.lowtide.backend.r600.code;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.common.MachineStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the packer places as a whole. Until then, a block's tasks happen one after another. */
public sealed interface Task extends MachineStep {
  /**
   * That a task reads or writes some memory, so that it keeps its order with those that write it.
   */
  record Touch(Object memory, boolean writes) {}

  List<Touch> touches();

  @Override
  List<Input.Register> read();

  @Override
  List<Input.Register> written();

  /** The task with the registers that it reads, and those that it writes, changed. */
  Task map(UnaryOperator<Input.Register> reads, UnaryOperator<Input.Register> writes);

  /** The task with the id of the DAG node that it was selected for, if it has room for one. */
  default Task madeFor(int id) {
    return this;
  }

  @Override
  default boolean hasEffect() {
    return written().isEmpty()
        || (!touches().isEmpty() && touches().stream().anyMatch(Touch::writes));
  }

  /**
   * ALU instructions for one group, and maybe one for the very next group of the same clause, which
   * takes what the first left in the LDS queue or in AR.x.
   */
  record Compute(List<Alu> first, @Nullable Alu second, List<Touch> touches) implements Task {
    public static Compute of(Alu only) {
      return new Compute(List.of(only), null, List.of());
    }

    @Override
    public Task madeFor(int id) {
      return new Compute(
          first.size() == 1
              ? List.of(first.getFirst().madeFor(id))
              : first.stream().map(alu -> alu.madeFor(id)).toList(),
          second == null ? null : second.madeFor(id),
          touches);
    }

    private List<Input.Register> collect(BiConsumer<Alu, List<Input.Register>> add) {
      List<Input.Register> registers = new ArrayList<>(3);
      for (int index = 0; index < first.size(); index++) {
        add.accept(first.get(index), registers);
      }
      if (second != null) {
        add.accept(second, registers);
      }
      return registers;
    }

    @Override
    public List<Input.Register> read() {
      return collect(Alu::addRead);
    }

    @Override
    public List<Input.Register> written() {
      return collect(Alu::addWritten);
    }

    @Override
    public boolean isCopy() {
      return first.getFirst().op() == AluOp.MOV
          && first.getFirst().sources().getFirst() instanceof Input.Register
          && touches.isEmpty();
    }

    @Override
    public Task map(UnaryOperator<Input.Register> reads, UnaryOperator<Input.Register> writes) {
      return new Compute(
          first.stream().map(alu -> alu.map(reads, writes)).toList(),
          second == null ? null : second.map(reads, writes),
          touches);
    }
  }

  /** Waits until the writes that ask for it have been acknowledged. */
  record Await(@Override List<Touch> touches) implements Bare {}

  /** Stops the wave for the host: a trap. */
  record Halt() implements Bare {
    @Override
    public List<Touch> touches() {
      return List.of();
    }
  }

  /** A task with no operands. */
  sealed interface Bare extends Task {
    @Override
    default List<Input.Register> read() {
      return List.of();
    }

    @Override
    default List<Input.Register> written() {
      return List.of();
    }

    @Override
    default Task map(UnaryOperator<Input.Register> reads, UnaryOperator<Input.Register> writes) {
      return this;
    }
  }

  /**
   * A read of so many bytes into channels of one GPR.
   *
   * @param buffer the fetch buffer, or {@link #SCRATCH}
   * @param offset in bytes; in scratch memory, which has a GPR's worth to an element, in dwords
   */
  record Fetch(
      List<Input.Register> written,
      Input.@Nullable Register index,
      int buffer,
      int offset,
      int bytes,
      boolean signed,
      List<Touch> touches,
      int node)
      implements Task {
    public static final int SCRATCH = -1;

    /** Plus its number, a constant buffer, whose index counts constants. */
    public static final int CONSTANTS = 256;

    public Fetch(
        List<Input.Register> written,
        Input.@Nullable Register index,
        int buffer,
        int offset,
        int bytes,
        boolean signed,
        List<Touch> touches) {
      this(written, index, buffer, offset, bytes, signed, touches, MachineCode.NO_NODE);
    }

    @Override
    public Task madeFor(int id) {
      return new Fetch(written, index, buffer, offset, bytes, signed, touches, id);
    }

    @Override
    public List<Input.Register> read() {
      return index == null ? List.of() : List.of(index);
    }

    @Override
    public Task map(UnaryOperator<Input.Register> reads, UnaryOperator<Input.Register> writes) {
      return new Fetch(
          written.stream().map(writes).toList(),
          index == null ? null : reads.apply(index),
          buffer,
          offset,
          bytes,
          signed,
          touches,
          node);
    }
  }

  /**
   * An export of channels of one GPR.
   *
   * @param type 0 for a pixel, 1 for a position and 2 for a parameter
   * @param swizzle for each component, an index into {@code read} or else a selector from 4 on
   */
  record Output(int type, int base, List<Input.Register> read, List<Integer> swizzle, int node)
      implements Task {
    @Override
    public List<Touch> touches() {
      return List.of(new Touch(Output.class, true));
    }

    @Override
    public List<Input.Register> written() {
      return List.of();
    }

    @Override
    public Task map(UnaryOperator<Input.Register> reads, UnaryOperator<Input.Register> writes) {
      return new Output(type, base, read.stream().map(reads).toList(), swizzle, node);
    }
  }

  /** What the program hears of the end of a write. */
  enum Receipt {
    NONE,
    /** The next {@link Await} waits for it. */
    LATER,
    /** The program waits at once. An atomic then returns its old value. */
    NOW
  }

  /**
   * A write of channels of one GPR, at an index that is in a channel X.
   *
   * @param element the first element of scratch memory
   */
  record Write(
      WriteOp op,
      List<Input.Register> data,
      Input.@Nullable Register index,
      int element,
      Receipt receipt,
      List<Touch> touches,
      int node)
      implements Task {
    public Write(
        WriteOp op,
        List<Input.Register> data,
        Input.@Nullable Register index,
        int element,
        Receipt receipt,
        List<Touch> touches) {
      this(op, data, index, element, receipt, touches, MachineCode.NO_NODE);
    }

    public Write with(Receipt other) {
      return new Write(op, data, index, element, other, touches, node);
    }

    @Override
    public Task madeFor(int id) {
      return new Write(op, data, index, element, receipt, touches, id);
    }

    @Override
    public List<Input.Register> read() {
      return Stream.concat(data.stream(), Stream.ofNullable(index)).toList();
    }

    @Override
    public List<Input.Register> written() {
      return List.of();
    }

    @Override
    public Task map(UnaryOperator<Input.Register> reads, UnaryOperator<Input.Register> writes) {
      return new Write(
          op,
          data.stream().map(reads).toList(),
          index == null ? null : reads.apply(index),
          element,
          receipt,
          touches,
          node);
    }
  }
}
