package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.Bits;
import java.util.Arrays;

/** The state of 64 lanes that run together. A row is one vector register: a value for each lane. */
public final class Wave {
  public static final int LANES = 64;

  /** The scalar pair that holds the mask of active lanes. */
  public static final int EXEC = 126;

  /**
   * A scalar pair for the engine's own use. An ISA numbers its other state from {@link
   * #FIRST_FREE_SCALAR}.
   */
  static final int SPARE = 128;

  public static final int FIRST_FREE_SCALAR = 130;

  /** How many rows, after the registers, hold values that die within a block. */
  static final int TEMPORARIES = 80;

  private static final int MAX_INPUTS = 12;

  /** Why a wave gave up control. */
  public enum State {
    RUNNING,
    AT_BARRIER,
    /** It needs the routine at {@link Wave#jumpTarget}. */
    JUMPING,
    ENDED
  }

  /**
   * Rows that hold nothing between blocks, so that all waves of a thread share them and they stay
   * in the cache.
   */
  public static final class Workspace {
    private final int[][] temporaries = new int[TEMPORARIES][LANES];
    private final int[][] broadcasts = new int[MAX_INPUTS][LANES];
  }

  public final int[] scalars;
  public final int[][] rows;
  public final WaveMemory memory;
  public final Supervisor supervisor;

  /** The wave's number within its work-group. */
  public final int index;

  final int[][] broadcasts;

  /** See {@link dev.lowtide.emulator.arithmetic.Mode}. */
  public int mode;

  public State state = State.ENDED;
  public long jumpTarget;
  public Outlet outlet = Outlet.NONE;

  /** The instructions executed so far. */
  public long steps;

  /** The count of steps at which the wave hands control back. */
  long pause;

  /** The next block's number in its routine. */
  int block;

  public Wave(
      int index,
      int scalarCount,
      int rowCount,
      Workspace workspace,
      WaveMemory memory,
      Supervisor supervisor) {
    this.index = index;
    this.memory = memory;
    this.supervisor = supervisor;
    scalars = new int[scalarCount];
    broadcasts = workspace.broadcasts;
    rows = new int[rowCount + TEMPORARIES][];
    Arrays.setAll(
        rows, row -> row < rowCount ? new int[LANES] : workspace.temporaries[row - rowCount]);
  }

  public long pair(int first) {
    return Bits.join(scalars[first], scalars[first + 1]);
  }

  public void setPair(int first, long value) {
    scalars[first] = (int) value;
    scalars[first + 1] = Bits.high(value);
  }

  public long exec() {
    return pair(EXEC);
  }

  /** The lane that is blamed for what the wave does as a whole. */
  public int firstLane() {
    return Long.numberOfTrailingZeros(exec()) % LANES;
  }

  @TruffleBoundary
  public GpuFault illegal(Site site, String detail) {
    return supervisor.fault(GpuFault.Kind.ILLEGAL_CODE, this, firstLane(), site, detail);
  }
}
