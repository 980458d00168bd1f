package dev.lowtide.dag.evaluate;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.base.GlobalId;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.AccessNode;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.ShaderItem;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.WaveView;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs work-groups on one thread. It tells {@link KernelRoot} whose turn it is, and is the {@link
 * WorkItem} whose turn it is.
 */
final class GroupRunner implements WorkItem {
  /** How many steps may pass before the step limit and the caller's interrupt are looked at. */
  private static final int MOST_FUEL = 1 << 16;

  private final KernelRoot kernel;
  private final Grid grid;
  private final Size3 groups;
  private final LaunchMemory memory;
  private final RunOptions options;
  private final Set<String> warnings;
  private final Thread caller;
  private final Segment local;

  /** In the order of their turns. */
  private final ItemState[] states;

  private final @Nullable WaveTurns waveTurns;

  private long group;
  private Size3 groupId = Size3.ZERO;
  private int nextTurn;
  private int unfinished;

  /** The work-item with whose end the group's run ends, if not all are wanted. */
  private @Nullable ItemState wanted;

  private ItemState state;

  private int stopBlock;
  private long fuel;
  private long grantedFuel;
  private long totalSteps;

  GroupRunner(
      KernelRoot kernel,
      Grid grid,
      LaunchMemory memory,
      RunOptions options,
      Set<String> warnings,
      Thread caller) {
    this.kernel = kernel;
    this.grid = grid;
    groups = grid.groups();
    this.memory = memory;
    this.options = options;
    this.warnings = warnings;
    this.caller = caller;
    local = new Segment("local memory", 0, new byte[memory.localBytes()]);
    states = new ItemState[(int) grid.local().product()];
    Arrays.setAll(states, item -> kernel.newItem(item, coordinates(item, grid.local())));
    state = states[0];
    waveTurns = kernel.newWaveTurns(states);
  }

  private static Size3 coordinates(long number, Size3 size) {
    return new Size3(
        (int) (number % size.x()),
        (int) (number / size.x() % size.y()),
        (int) (number / size.x() / size.y()));
  }

  long totalSteps() {
    return totalSteps + grantedFuel - fuel;
  }

  /**
   * Runs one work-item to its end, and the others of its group only as far as it waits for them.
   * The runner is of no use afterwards.
   */
  void runItem(long groupNumber, int chosen) {
    wanted = states[chosen];
    System.arraycopy(states, 0, states, 1, chosen);
    states[0] = wanted;
    run(groupNumber);
  }

  void run(long groupNumber) {
    pollInterrupt();
    group = groupNumber;
    groupId = coordinates(group, groups);
    Arrays.fill(local.bytes(), (byte) 0);
    for (ItemState item : states) {
      item.nextBlock = 0;
      item.steps = 0;
      Arrays.fill(item.stack.bytes(), (byte) 0);
    }
    if (waveTurns != null) {
      waveTurns.startGroup();
    }
    nextTurn = 0;
    unfinished = states.length;
    kernel.getCallTarget().call(this);
  }

  boolean hasEnded() {
    return unfinished == 0;
  }

  /** Gives the next work-item its turn, if there is one and the turn starts at {@code block}. */
  boolean beginTurnAt(int block) {
    if (unfinished == 0) {
      return false;
    }
    ItemState next = waveTurns == null ? takeAt(block) : waveTurns.takeAt(block);
    if (next == null) {
      return false;
    }
    state = next;
    stopBlock = ItemState.ENDED;
    grantFuel();
    return true;
  }

  private @Nullable ItemState takeAt(int block) {
    ItemState next = states[nextTurn];
    while (next.nextBlock != block) {
      if (next.nextBlock != ItemState.ENDED) {
        return null;
      }
      passTurn();
      next = states[nextTurn];
    }
    passTurn();
    return next;
  }

  private void passTurn() {
    nextTurn = nextTurn + 1 < states.length ? nextTurn + 1 : 0;
  }

  @SuppressWarnings("ReferenceEquality") // A state is its work-item.
  void endTurn() {
    countUsedFuel();
    state.nextBlock = stopBlock;
    if (stopBlock == ItemState.ENDED) {
      unfinished = state == wanted ? 0 : unfinished - 1;
    }
  }

  ItemState state() {
    return state;
  }

  /** Notes that the turn ends at a barrier, and that the next starts at {@code block}. */
  void stopBefore(int block) {
    stopBlock = block;
  }

  /** Notes another trip of the loop of these blocks, which has a barrier. */
  void noteTrip(int first, int last) {
    if (waveTurns != null) {
      waveTurns.noteTrip(state, first, last);
    }
  }

  boolean hasStopped() {
    return stopBlock != ItemState.ENDED;
  }

  /** Counts steps toward the limit; {@code at} is named if they pass it. */
  void countSteps(DagNode at, int steps) {
    fuel -= steps;
    if (CompilerDirectives.injectBranchProbability(
        CompilerDirectives.SLOWPATH_PROBABILITY, fuel < 0)) {
      refuel(at);
    }
  }

  @TruffleBoundary
  private void refuel(DagNode at) {
    countUsedFuel();
    pollInterrupt();
    if (state.steps > options.maxSteps()) {
      throw fault(
          KernelFault.Kind.STEP_LIMIT,
          at,
          "is still running after " + options.maxSteps() + " steps");
    }
    grantFuel();
  }

  private void grantFuel() {
    grantedFuel = Math.min(options.maxSteps() - state.steps, MOST_FUEL);
    fuel = grantedFuel;
  }

  private void countUsedFuel() {
    state.steps += grantedFuel - fuel;
    totalSteps += grantedFuel - fuel;
    grantedFuel = fuel;
  }

  @TruffleBoundary
  private void pollInterrupt() {
    if (caller.isInterrupted()) {
      throw new CancellationException("the launch was interrupted");
    }
  }

  @Override
  public long launchValue(LaunchValue value) {
    int dimension = value.dimension();
    return switch (value) {
      case LOCAL_ID_X, LOCAL_ID_Y, LOCAL_ID_Z -> state.localId.get(dimension);
      case GROUP_ID_X, GROUP_ID_Y, GROUP_ID_Z -> groupId.get(dimension);
      case GROUP_COUNT_X, GROUP_COUNT_Y, GROUP_COUNT_Z -> groups.get(dimension);
      case GLOBAL_SIZE_X, GLOBAL_SIZE_Y, GLOBAL_SIZE_Z -> grid.global().get(dimension);
      case LOCAL_SIZE_X, LOCAL_SIZE_Y, LOCAL_SIZE_Z -> grid.local().get(dimension);
      case ARGUMENT_POINTER -> memory.arguments().base();
      case DISPATCH_POINTER -> memory.dispatchPacket().base();
      case CONSTANT_POINTER -> memory.constants().base();
      case VARIABLE_POINTER -> memory.variables();
    };
  }

  @Override
  @TruffleBoundary
  public ShaderItem asShader() {
    return memory.shader().of(group * states.length + state.number, state.number);
  }

  @Override
  public WaveView wave() {
    return requireNonNull(waveTurns).viewOf(state);
  }

  private Segment segment(DagNode node, Space space, long address) {
    return switch (space) {
      case LOCAL -> local;
      case PRIVATE -> state.stack;
      case PARAMETER -> memory.arguments();
      case GLOBAL, CONSTANT -> memory.near(address, (AccessNode) node);
      default -> memory.shader().constantBuffer(space);
    };
  }

  @Override
  public long load(DagNode node, Access access, long address) {
    Segment segment = segment(node, access.space(), address);
    long offset = address - segment.base();
    if (segment.fits(offset, access.bytes())) {
      return segment.read((int) offset, access.bytes());
    }
    node.takeRarePath();
    return loadPastEnd(node, access, segment, offset);
  }

  /** A read may go past the end as far as its alignment. */
  @TruffleBoundary
  private long loadPastEnd(DagNode node, Access access, Segment segment, long offset) {
    long limit = (segment.bytes().length + access.alignment() - 1L) & -access.alignment();
    if (offset < 0 || offset > limit - access.bytes()) {
      outOfBounds(node, "reads", segment, offset);
      return 0;
    }
    return segment.readBytes(offset, access.bytes());
  }

  @Override
  public void store(DagNode node, Access access, long address, long bits) {
    Segment segment = segment(node, access.space(), address);
    long offset = address - segment.base();
    if (segment.fits(offset, access.bytes())) {
      segment.write((int) offset, access.bytes(), bits);
    } else {
      node.takeRarePath();
      outOfBounds(node, "writes", segment, offset);
    }
  }

  @Override
  @TruffleBoundary
  public long update(DagNode node, Access access, long address, LongUnaryOperator function) {
    synchronized (memory) {
      long old = load(node, access, address);
      store(node, access, address, function.applyAsLong(old));
      return old;
    }
  }

  @TruffleBoundary
  private void outOfBounds(DagNode node, String verb, Segment segment, long offset) {
    String cause =
        "%s offset %s of %s, which has %s bytes"
            .formatted(verb, offset, segment.name(), segment.bytes().length);
    KernelFault fault = fault(KernelFault.Kind.OUT_OF_BOUNDS, node, cause);
    if (!options.lenient()) {
      throw fault;
    }
    if (warnings.isEmpty()) {
      warnings.add(requireNonNull(fault.getMessage()));
    }
  }

  @Override
  @TruffleBoundary
  public KernelFault fault(KernelFault.Kind kind, DagNode node, String cause) {
    GlobalId id = new GlobalId(globalId(0), globalId(1), globalId(2));
    SourceLocation place = node.origin().location();
    String who = "kernel " + kernel.getName() + ", work-item " + id.toString(grid.dimensions());
    return new KernelFault(
        kind,
        new KernelFault.Site(kernel.getName(), id, place),
        Message.of(cause),
        Message.of(place, ": ", who, ": `", node, "` ", cause));
  }

  private long globalId(int dimension) {
    return grid.offset().get(dimension)
        + (long) groupId.get(dimension) * grid.local().get(dimension)
        + state.localId.get(dimension);
  }
}
