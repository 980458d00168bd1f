package dev.lowtide.dag.evaluate;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.base.GlobalId;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.ShaderItem;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs work-groups on one thread. Each work-item in turn runs up to its next barrier, in the one
 * frame; what it needs afterwards is saved. The runner is the {@link WorkItem} whose turn it is.
 */
final class GroupRunner implements WorkItem {
  private static final int ENDED = -1;
  private static final VarHandle DWORDS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** What a work-item keeps while the others run. */
  private static final class State {
    final LaunchMemory.Segment stack;
    long[] numbers = {};
    @Nullable Object[] objects = {};
    int resumeBlock;
    long steps;

    State(int stackBytes) {
      stack = new LaunchMemory.Segment("private memory", 0, new byte[stackBytes]);
    }
  }

  private final Snapshot snapshot;
  private final Grid grid;
  private final Size3 groups;
  private final LaunchMemory memory;
  private final RunOptions options;
  private final Set<String> warnings;

  private final Thread caller;
  private final VirtualFrame frame;
  private final LaunchMemory.Segment local;
  private final State[] states;
  private LaunchMemory.Segment lastSegment;

  private long group;
  private int item;
  private boolean atBarrier;
  private long totalSteps;

  GroupRunner(
      Snapshot snapshot,
      Grid grid,
      LaunchMemory memory,
      RunOptions options,
      Set<String> warnings,
      Thread caller) {
    this.caller = caller;
    this.snapshot = snapshot;
    this.grid = grid;
    groups = grid.groups();
    this.memory = memory;
    this.options = options;
    this.warnings = warnings;
    local = new LaunchMemory.Segment("local memory", 0, new byte[memory.localBytes()]);
    lastSegment = memory.constants();
    states = new State[(int) grid.local().product()];
    Arrays.setAll(states, _ -> new State(snapshot.graph().layout().privateBytes()));
    frame = snapshot.newFrame(this);
  }

  long totalSteps() {
    return totalSteps;
  }

  private void start(long groupNumber) {
    group = groupNumber;
    Arrays.fill(local.bytes(), (byte) 0);
    for (State state : states) {
      state.resumeBlock = 0;
      state.steps = 0;
    }
  }

  /**
   * Runs one work-item to its end, and the others of its group only as far as it waits for them.
   */
  void runItem(long groupNumber, int chosen) {
    start(groupNumber);
    for (item = chosen; resume(states[chosen]); item = chosen) {
      for (item = 0; item < states.length; item++) {
        if (item != chosen && states[item].resumeBlock != ENDED) {
          resume(states[item]);
        }
      }
    }
  }

  void run(long groupNumber) {
    start(groupNumber);
    boolean waiting = true;
    while (waiting) {
      waiting = false;
      for (item = 0; item < states.length; item++) {
        waiting |= states[item].resumeBlock != ENDED && resume(states[item]);
      }
    }
  }

  /** Runs one work-item, and tells whether it stopped at a barrier. */
  private boolean resume(State state) {
    if (state.resumeBlock == 0) {
      Arrays.fill(state.stack.bytes(), (byte) 0);
    } else {
      restore(state);
    }
    atBarrier = false;
    state.resumeBlock = snapshot.graph().run(frame, this);
    if (state.resumeBlock != ENDED) {
      save(state);
    }
    return state.resumeBlock != ENDED;
  }

  private void save(State state) {
    if (state.numbers.length + state.objects.length == 0) {
      state.numbers = new long[snapshot.savedNumbers()];
      state.objects = new Object[snapshot.savedObjects()];
    }
    for (int slot = 0; slot < state.numbers.length; slot++) {
      state.numbers[slot] = frame.getLongStatic(slot);
    }
    for (int index = 0; index < state.objects.length; index++) {
      state.objects[index] = frame.getObjectStatic(state.numbers.length + index);
    }
  }

  private void restore(State state) {
    for (int slot = 0; slot < state.numbers.length; slot++) {
      frame.setLongStatic(slot, state.numbers[slot]);
    }
    for (int index = 0; index < state.objects.length; index++) {
      frame.setObjectStatic(state.numbers.length + index, state.objects[index]);
    }
  }

  @Override
  public long launchValue(LaunchValue value) {
    int dimension = value.dimension();
    return switch (value.isPointer() ? value : value.in(0)) {
      case LOCAL_ID_X -> coordinate(item, grid.local(), dimension);
      case GROUP_ID_X -> coordinate(group, groups, dimension);
      case GROUP_COUNT_X -> groups.get(dimension);
      case GLOBAL_SIZE_X -> grid.global().get(dimension);
      case LOCAL_SIZE_X -> grid.local().get(dimension);
      case ARGUMENT_POINTER -> memory.arguments().base();
      case DISPATCH_POINTER -> memory.dispatchPacket().base();
      default -> memory.constants().base();
    };
  }

  @Override
  public ShaderItem asShader() {
    return memory.shader().of(group * states.length + item, item);
  }

  private static long coordinate(long number, Size3 size, int dimension) {
    if (number < size.x()) {
      return dimension == 0 ? number : 0;
    }
    return dimension == 0
        ? number % size.x()
        : dimension == 1 ? number / size.x() % size.y() : number / size.x() / size.y();
  }

  private LaunchMemory.Segment segment(Space space, long address) {
    return switch (space) {
      case LOCAL -> local;
      case PRIVATE -> states[item].stack;
      case PARAMETER -> memory.arguments();
      case GLOBAL, CONSTANT -> {
        if (Long.compareUnsigned(address - lastSegment.base(), lastSegment.bytes().length) >= 0) {
          lastSegment = memory.near(address);
        }
        yield lastSegment;
      }
      default -> memory.shader().constantBuffer(space);
    };
  }

  @Override
  public long load(DagNode node, Access access, long address) {
    LaunchMemory.Segment segment = segment(access.space(), address);
    byte[] bytes = segment.bytes();
    long offset = address - segment.base();
    // A read may go past the end as far as its alignment.
    long limit = (bytes.length + access.alignment() - 1L) & -access.alignment();
    if (offset < 0 || offset > limit - access.bytes()) {
      outOfBounds(node, "reads", segment, offset);
      return 0;
    }
    if (access.bytes() == Integer.BYTES && offset <= bytes.length - Integer.BYTES) {
      return Integer.toUnsignedLong((int) DWORDS.get(bytes, (int) offset));
    }
    long bits = 0;
    for (int index = (int) Math.min(offset + access.bytes(), bytes.length) - 1;
        index >= offset;
        index--) {
      bits = bits << 8 | (bytes[index] & 0xff);
    }
    return bits;
  }

  @Override
  public void store(DagNode node, Access access, long address, long bits) {
    LaunchMemory.Segment segment = segment(access.space(), address);
    long offset = address - segment.base();
    if (offset < 0 || offset > segment.bytes().length - access.bytes()) {
      outOfBounds(node, "writes", segment, offset);
      return;
    }
    if (access.bytes() == Integer.BYTES) {
      DWORDS.set(segment.bytes(), (int) offset, (int) bits);
      return;
    }
    for (int index = 0; index < access.bytes(); index++) {
      segment.bytes()[(int) offset + index] = (byte) (bits >> (8 * index));
    }
  }

  @Override
  public long update(DagNode node, Access access, long address, LongUnaryOperator function) {
    synchronized (memory) {
      long old = load(node, access, address);
      store(node, access, address, function.applyAsLong(old));
      return old;
    }
  }

  private void outOfBounds(DagNode node, String verb, LaunchMemory.Segment segment, long offset) {
    String cause =
        verb
            + " offset "
            + offset
            + " of "
            + segment.name()
            + ", which has "
            + segment.bytes().length
            + " bytes";
    KernelFault fault = fault(KernelFault.Kind.OUT_OF_BOUNDS, node, cause);
    if (!options.lenient()) {
      throw fault;
    }
    if (warnings.isEmpty()) {
      warnings.add(requireNonNull(fault.getMessage()));
    }
  }

  @Override
  public void waitAtBarrier() {
    atBarrier = true;
  }

  @Override
  public boolean isAtBarrier() {
    return atBarrier;
  }

  @Override
  public int resumeBlock() {
    return states[item].resumeBlock;
  }

  @Override
  public void countSteps(DagNode at, int steps) {
    if (caller.isInterrupted()) {
      throw new CancellationException("the launch was interrupted");
    }
    totalSteps += steps;
    states[item].steps += steps;
    if (states[item].steps > options.maxSteps()) {
      throw fault(
          KernelFault.Kind.STEP_LIMIT,
          at,
          "is still running after " + options.maxSteps() + " steps");
    }
  }

  @Override
  public KernelFault fault(KernelFault.Kind kind, DagNode node, String cause) {
    GlobalId id = new GlobalId(globalId(0), globalId(1), globalId(2));
    String kernel = snapshot.graph().getName();
    SourceLocation place = node.origin().location();
    String who = "kernel " + kernel + ", work-item " + id.toString(grid.dimensions());
    return new KernelFault(
        kind,
        new KernelFault.Site(kernel, id, place),
        Message.of(cause),
        Message.of(place, ": ", who, ": `", node, "` ", cause));
  }

  private long globalId(int dimension) {
    return grid.offset().get(dimension)
        + coordinate(group, groups, dimension) * grid.local().get(dimension)
        + coordinate(item, grid.local(), dimension);
  }
}
