package dev.lowtide.polyglot.instrument;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.nodes.Node;
import dev.lowtide.base.GlobalId;
import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.run.BoundLaunch;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One launch whose turns run through a {@link Mirror}, one after another on the caller's thread.
 */
public final class WatchedLaunch {
  /** Ends a launch without a fault. Tools do not stop at it. */
  public static final class GivenUp extends ControlFlowException {
    private static final long serialVersionUID = 1L;
  }

  private final BoundLaunch bound;
  private final List<Argument> given;
  private final KernelExecutor executor;
  private final UnaryOperator<KernelFault> toSourceLines;

  /** The strands that are between two turns, by their first work-item. */
  private final Map<GlobalId, Strand> waiting = new HashMap<>();

  private List<Argument> inUse;
  private @Nullable Mirror mirror;
  private @Nullable Strand current;
  private @Nullable Strand followed;
  private @Nullable GlobalId chosen;
  private boolean isReturning;
  private volatile boolean isGivenUp;

  /**
   * Prepares the launch, which may take as long as compiling.
   *
   * @param toSourceLines moves a fault's places from clang's IR to the OpenCL source
   */
  public WatchedLaunch(
      Subject subject, BoundLaunch bound, UnaryOperator<KernelFault> toSourceLines) {
    this.bound = bound;
    this.toSourceLines = toSourceLines;
    given = bound.newArguments();
    inUse = given;
    executor = subject.executorFor(this);
  }

  /**
   * Runs the kernel. The thread must be in a context of the mirror's language.
   *
   * @throws GuestFault for a fault of a work-item
   * @throws KernelFault for one of the launch as a whole
   */
  public RunStatistics run(Mirror nodes, RunOptions options, Consumer<String> output) {
    mirror = nodes;
    return bound.run(executor, given, options, output);
  }

  /** Has tools see only this work-item, or its wave, and faults. Null shows them all. */
  public void choose(@Nullable GlobalId workItem) {
    chosen = workItem;
  }

  /** Whether tools see no other work-item or wave until the running one has ended. */
  public void follow(boolean follows) {
    followed = follows ? current : null;
  }

  /** Has the launch end with {@link GivenUp} at its next step. Any thread may call this. */
  public void giveUp() {
    isGivenUp = true;
  }

  /** Lets Truffle, or {@link #giveUp}, stop the launch. */
  void poll(Node location) {
    TruffleSafepoint.poll(location);
    if (isGivenUp) {
      throw new GivenUp();
    }
  }

  /** The work-item that is running, or those of the wave. */
  public List<GlobalId> workItems() {
    return requireNonNull(current).workItems();
  }

  /** The one among them that is chosen, else the first. */
  public GlobalId workItem() {
    return chosen != null && workItems().contains(chosen) ? chosen : workItems().getFirst();
  }

  public long activeLanes() {
    return requireNonNull(current).activeLanes();
  }

  /** Whether a turn is on its way back into the calls in which the last one ended. */
  public boolean isReturning() {
    return isReturning;
  }

  /** Each buffer as a line of text. */
  public List<String> describeBuffers() {
    List<String> lines = new ArrayList<>();
    buffers()
        .forEach(
            (index, buffer) ->
                lines.add(
                    nameOfArgument(index)
                        + " = ("
                        + buffer.type().name()
                        + ") "
                        + DatumPrinter.print(buffer)));
    return lines;
  }

  static String nameOfArgument(int index) {
    return "$arg" + index;
  }

  /** The buffers by their place among the arguments, with the types that the launch gives them. */
  SortedMap<Integer, Datum> buffers() {
    SortedMap<Integer, Datum> buffers = new TreeMap<>();
    for (int index = 0; index < inUse.size(); index++) {
      Argument.Buffer onHeap = ShaderArgument.bufferOf(inUse.get(index));
      MemorySegment bytes =
          inUse.get(index) instanceof Argument.Resident(MemorySegment memory)
              ? memory
              : onHeap == null ? null : MemorySegment.ofArray(onHeap.bytes());
      if (bytes != null && !bound.isForPrinting(index)) {
        buffers.put(
            index, Datum.arrayOf(elementOf(index), "the buffer of argument " + index, bytes));
      }
    }
    return buffers;
  }

  SourceType elementOf(int argument) {
    return inUse.get(argument) instanceof ShaderArgument.Input
        ? Types.BYTE
        : Types.elementOf(bound.typeAt(argument));
  }

  String kernel() {
    return bound.kernel();
  }

  Grid grid() {
    return bound.grid();
  }

  Mirror mirror() {
    return requireNonNull(mirror);
  }

  /** A node to name where Truffle wants one, and no statement is under way. */
  Node location() {
    return mirror().anyNode();
  }

  /** An executor's run, after which a fault that no statement has thrown is given to one. */
  KernelExecutor around(KernelExecutor stepped) {
    return (grid, arguments, options) -> {
      inUse = arguments;
      try {
        return stepped.run(grid, arguments, options);
      } catch (KernelFault fault) {
        Stream.concat(Stream.ofNullable(current), waiting.values().stream())
            .filter(
                strand ->
                    strand.depth() > 0
                        && strand.workItems().stream()
                            .anyMatch(id -> id.equals(fault.site().workItem())))
            .findFirst()
            .ifPresent(
                culprit -> {
                  culprit.blame(fault);
                  returnInto(culprit);
                });
        throw fault;
      }
    };
  }

  /** The strand that has had a turn already and starts with this work-item. */
  <T extends Strand> Optional<T> waiting(GlobalId first, Class<T> kind) {
    return Optional.ofNullable(waiting.remove(first)).map(kind::cast);
  }

  void runTurn(Strand strand) {
    poll(location());
    current = strand;
    boolean isShown =
        (followed == null || followed.equals(strand))
            && (chosen == null || strand.workItems().contains(chosen));
    try {
      if (isShown && strand.depth() > 0) {
        returnInto(strand);
      } else {
        strand.beginTurn();
      }
      while (strand.isRunning()) {
        if (isShown) {
          new Activation(this, strand, 0, false).call(null);
        } else {
          strand.advance();
          poll(location());
        }
      }
    } catch (TurnOver e) {
      // The calls have been left, and the strand remembers them.
    }
    if (strand.isWaiting()) {
      waiting.put(strand.workItems().getFirst(), strand);
    } else if (strand.equals(followed)) {
      followed = null;
    }
  }

  private void returnInto(Strand strand) {
    current = strand;
    isReturning = true;
    new Activation(this, strand, 0, true).call(null);
  }

  void hasReturned() {
    isReturning = false;
  }

  GuestFault asGuestFault(KernelFault fault, Node statement) {
    return new GuestFault(toSourceLines.apply(fault), statement);
  }
}
