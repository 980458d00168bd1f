package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.expression.Sort;
import org.jspecify.annotations.Nullable;

/**
 * The state of 64 lanes that run together. A row is one vector register: a value for each lane.
 *
 * <p>A row that follows a {@link Pattern} need not be written out. Then {@link #patterns} has the
 * pattern, a scalar has the base, and the row's place in {@link #rows} is stale.
 */
public final class Wave {
  public static final int LANES = Pattern.LANES;

  /** The mask of active lanes. */
  public static final Expression EXEC = Expression.pair(126);

  /** The size of the group's LDS. */
  public static final Expression LOCAL_BYTES = Mode.BITS.next(1);

  /** An ISA numbers its other state from here. */
  public static final int FIRST_FREE_SCALAR = 130;

  private static final int EXEC_LOW = EXEC.low().number();

  /** Why a wave gave up control. */
  public enum State {
    RUNNING,
    AT_BARRIER,
    /** A debugger holds it just before an instruction. */
    HELD,
    /** It needs the routine at {@link Wave#jumpTarget}. */
    JUMPING,
    ENDED
  }

  public final int[] scalars;
  public final int[] rows;
  public final @Nullable Pattern[] patterns;
  public final Workspace workspace;
  public final WaveMemory memory;
  public final Supervisor supervisor;

  /** The wave's number within its work-group. */
  public final int index;

  public State state = State.ENDED;
  public long jumpTarget;
  public Outlet outlet = Outlet.NONE;

  /** The instructions executed so far. */
  public long steps;

  /** The count of steps at which the wave is stopped for good. */
  public long limit;

  /** The next micro-op. */
  public int position;

  /** Whether its registers may have changed. A trace from the start to the end changes none. */
  public boolean isSpent;

  private final RegisterFile file;

  public Wave(
      int index, RegisterFile file, Workspace workspace, WaveMemory memory, Supervisor supervisor) {
    this.index = index;
    this.file = file;
    this.workspace = workspace;
    this.memory = memory;
    this.supervisor = supervisor;
    scalars = new int[file.base(file.allRows())];
    rows = new int[LANES * file.allRows()];
    patterns = new Pattern[file.allRows()];
  }

  public long pair(int first) {
    return Sort.join(scalars[first], scalars[first + 1]);
  }

  public void setPair(int first, long value) {
    scalars[first] = (int) value;
    scalars[first + 1] = (int) (value >> 32);
  }

  public long exec() {
    return pair(EXEC_LOW);
  }

  public void setExec(long lanes) {
    setPair(EXEC_LOW, lanes);
  }

  public int read(int row, int lane) {
    Pattern pattern = patterns[row];
    return pattern == null ? rows[LANES * row + lane] : scalars[file.base(row)] + pattern.at(lane);
  }

  public void write(int row, int lane, int value) {
    writeOut(row);
    rows[LANES * row + lane] = value;
  }

  /** Sets all lanes of a row. */
  public void fill(int row, int base, Pattern pattern) {
    scalars[file.base(row)] = base;
    patterns[row] = pattern;
  }

  /** Makes sure that a row's values are in {@link #rows}. */
  public void writeOut(int row) {
    Pattern pattern = patterns[row];
    if (pattern != null) {
      pattern.addTo(scalars[file.base(row)], rows, LANES * row);
      patterns[row] = null;
    }
  }

  /** Whether a row follows the pattern. If so, its base is set. */
  @SuppressWarnings("ReferenceEquality") // The usual case, and a quick one.
  public boolean follows(int row, Pattern pattern) {
    return patterns[row] == pattern || adopts(row, pattern);
  }

  private boolean adopts(int row, Pattern pattern) {
    int base = read(row, 0) - pattern.at(0);
    boolean follows =
        patterns[row] == null
            ? pattern.describes(base, rows, LANES * row)
            : pattern.equals(patterns[row]);
    if (follows) {
      fill(row, base, pattern);
    }
    return follows;
  }

  /** The value of a uniform expression. */
  public long evaluate(Expression uniform) {
    return new Evaluator(this).evaluate(uniform).at(0);
  }

  /** The lane that is blamed for what the wave does as a whole. */
  public int firstLane() {
    return Long.numberOfTrailingZeros(exec()) % LANES;
  }

  public GpuFault illegal(Site site, String detail) {
    return supervisor.fault(GpuFault.Kind.ILLEGAL_CODE, this, firstLane(), site, detail);
  }
}
