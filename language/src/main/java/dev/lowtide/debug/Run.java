package dev.lowtide.debug;

import com.oracle.truffle.api.debug.Breakpoint;
import com.oracle.truffle.api.debug.Debugger;
import com.oracle.truffle.api.debug.DebuggerSession;
import com.oracle.truffle.api.debug.SuspendedEvent;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.base.GlobalId;
import dev.lowtide.base.KernelFault;
import dev.lowtide.polyglot.Debuggee;
import dev.lowtide.polyglot.LowtideLanguage;
import dev.lowtide.polyglot.instrument.WatchedLaunch;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.jspecify.annotations.Nullable;

/** One launch under the debugger. It moves the kernel as it is told, and hands over each stop. */
final class Run {
  /** Gets a stop, and says how to go on. Null gives the launch up. */
  interface Listener {
    @Nullable Motion stopped(Stop stop, SortedMap<Integer, Breakpoint> hits);
  }

  private final Debuggee debuggee;
  private final Breakpoints breakpoints;
  private final Listener listener;
  private final WatchedLaunch launch;
  private Motion motion;
  private @Nullable GlobalId chosen;
  private @Nullable Breakpoint goal;

  /** The work-items that were running when the motion began. */
  private List<GlobalId> mover = List.of();

  private boolean isGivenUp;

  Run(Debuggee debuggee, Breakpoints breakpoints, Motion first, Listener listener) {
    this.debuggee = debuggee;
    this.breakpoints = breakpoints;
    this.listener = listener;
    motion = first;
    launch = debuggee.newLaunch();
  }

  WatchedLaunch launch() {
    return launch;
  }

  void choose(@Nullable GlobalId workItem) {
    chosen = workItem;
    launch.choose(workItem);
  }

  boolean isGivenUp() {
    return isGivenUp;
  }

  /** The motion that was under way last. */
  Motion motion() {
    return motion;
  }

  /** Returns when the kernel has ended or has been given up, with its fault if it had one. */
  Optional<KernelFault> execute(PrintStream out, PrintStream err) {
    Context context =
        Context.newBuilder(LowtideLanguage.ID)
            .option("engine.WarnInterpreterOnly", "false")
            .out(out)
            .err(err)
            .build();
    try (DebuggerSession session =
        Debugger.find(context.getEngine()).startSession(this::suspended)) {
      session.install(Breakpoint.newExceptionBuilder(true, true).build());
      breakpoints.attach(session);
      aim(session);
      if (motion instanceof Motion.Lines) {
        session.suspendNextExecution();
      }
      return debuggee.run(context, launch);
    } catch (PolyglotException e) {
      if (!e.isCancelled()) {
        throw e;
      }
      return Optional.empty();
    } finally {
      breakpoints.attach(null);
      context.close(true);
    }
  }

  private void suspended(SuspendedEvent event) {
    var stop = new Stop(event);
    SortedMap<Integer, Breakpoint> hits =
        motion instanceof Motion.Seeking ? new TreeMap<>() : breakpoints.hitBy(event);
    boolean counts =
        !launch.isReturning() && (chosen == null || launch.workItems().contains(chosen));
    if (stop.isAtFault() || (counts && (!hits.isEmpty() || hasArrived(stop)))) {
      Motion next = listener.stopped(stop, hits);
      if (next == null) {
        isGivenUp = true;
        event.prepareKill();
        return;
      }
      motion = next;
      mover = launch.workItems();
      launch.follow(motion instanceof Motion.Lines || motion instanceof Motion.Outward);
      aim(event.getSession());
    }
    switch (motion) {
      case Motion.Onward _, Motion.Seeking _ -> event.prepareContinue();
      case Motion.Lines(_, int deepest) when deepest == Integer.MAX_VALUE ->
          event.prepareStepInto(1);
      case Motion _ when launch.isReturning() -> event.prepareStepInto(1);
      case Motion.Lines _, Motion.Outward _ -> event.prepareStepOver(1);
    }
  }

  private boolean hasArrived(Stop stop) {

    boolean isAnother = !launch.workItems().equals(mover);
    return switch (motion) {
      case Motion.Onward _ -> false;
      case Motion.Seeking(SourceSection statement) -> stop.statement().equals(statement);
      case Motion.Outward(int depth) -> isAnother || stop.depth() < depth;
      case Motion.Lines(int count, int deepest) -> {
        if (!isAnother && stop.depth() > deepest) {
          yield false;
        }
        motion = new Motion.Lines(count - 1, deepest == Integer.MAX_VALUE ? deepest : stop.depth());
        yield count <= 1 || isAnother;
      }
    };
  }

  /** Sets the breakpoint that the motion needs, if any. */
  private void aim(DebuggerSession session) {
    if (goal != null) {
      goal.dispose();
    }
    goal =
        motion instanceof Motion.Seeking(SourceSection statement)
            ? session.install(Breakpoints.at(statement))
            : null;
  }
}
