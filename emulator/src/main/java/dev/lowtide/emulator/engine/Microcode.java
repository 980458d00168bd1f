package dev.lowtide.emulator.engine;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.expression.Expression;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The micro-ops that direct branches reach from one entry, block after block. A block runs from a
 * {@link MicroOp.Enter} to a {@link MicroOp.Branch}.
 */
public final class Microcode {
  private final MicroOp[] ops;
  private final int entry;
  private final RegisterFile file;

  /** What is needed after each branch, by its position. */
  private final NavigableMap<Integer, Liveness> liveAtEnds;

  Microcode(
      List<MicroOp> ops, int entry, RegisterFile file, NavigableMap<Integer, Liveness> liveAtEnds) {
    this.ops = ops.toArray(new MicroOp[0]);
    this.entry = entry;
    this.file = file;
    this.liveAtEnds = liveAtEnds;
  }

  public int size() {
    return ops.length;
  }

  public MicroOp at(int position) {
    return ops[position];
  }

  public int entry() {
    return entry;
  }

  public RegisterFile file() {
    return file;
  }

  /** What is needed wherever a branch leads. */
  public Liveness liveAfter(MicroOp.Branch branch) {
    Liveness live = liveBefore(branch.ifTrue());
    live.include(liveBefore(branch.ifFalse()));
    live.stepBack(new MicroOp.Branch(branch.state(), Expression.TRUE, 0, 0));
    return live;
  }

  public Liveness liveBefore(int position) {
    Map.Entry<Integer, Liveness> end = requireNonNull(liveAtEnds.ceilingEntry(position));
    Liveness live = end.getValue().copy();
    for (int at = end.getKey(); at >= position; at--) {
      live.stepBack(ops[at]);
    }
    return live;
  }

  /**
   * The registers that a wave must get anew each time it starts: those that the code reads as it
   * finds them, and also changes.
   */
  public List<Expression> spentRegisters() {
    Set<Expression> written = new LinkedHashSet<>();
    boolean writesAnything = false;
    for (MicroOp op : ops) {
      written.addAll(op.outputs());
      writesAnything |= op.picksRegisters();
    }
    if (writesAnything) {
      IntStream.range(0, file.scalars()).mapToObj(Expression::scalar).forEach(written::add);
      IntStream.range(0, file.rows()).mapToObj(Expression::row).forEach(written::add);
    }
    return written.stream().filter(liveBefore(entry)::needs).toList();
  }

  /**
   * Runs a wave to the end of its block, or just past a micro-op at which generated code would have
   * stopped, so that such code can take over again.
   */
  public void evaluate(Wave wave) {
    MicroOp op;
    do {
      op = step(wave);
    } while (!(op instanceof MicroOp.Branch) && !isOpaque(op));
  }

  /** Runs a wave's next micro-op, and returns that. */
  public MicroOp step(Wave wave) {
    wave.isSpent = true;
    MicroOp op = ops[wave.position++];
    op.run(wave);
    return op;
  }

  /** Whether only {@link #evaluate} can run a micro-op. */
  public static boolean isOpaque(MicroOp op) {
    return op instanceof MicroOp.Action
        || (op instanceof MicroOp.Atomic && !op.outputs().isEmpty());
  }
}
