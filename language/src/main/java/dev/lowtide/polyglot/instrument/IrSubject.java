package dev.lowtide.polyglot.instrument;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.TruffleSafepoint;
import dev.lowtide.base.GlobalId;
import dev.lowtide.base.Gpu;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.Operation;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.OnHeap;
import dev.lowtide.reference.SteppedItem;
import dev.lowtide.reference.SteppedKernel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kernel on the reference interpreter. */
final class IrSubject extends Subject {
  private final Gpu gpu;
  private final String kernel;
  private final Presentation presentation;
  private final boolean findsRaces;
  private @Nullable SteppedKernel translated;

  IrSubject(Gpu gpu, String kernel, Presentation presentation, boolean findsRaces) {
    this.gpu = gpu;
    this.kernel = kernel;
    this.presentation = presentation;
    this.findsRaces = findsRaces;
  }

  @Override
  public Outline outline() {
    return presentation.outline();
  }

  @Override
  synchronized KernelExecutor executorFor(WatchedLaunch launch) {
    if (translated == null) {
      IrModule module = presentation.module();
      translated =
          new SteppedKernel(
              module, module.function(kernel).orElseThrow(), gpu, presentation.program());
    }
    return new OnHeap(
        launch.around(
            translated.drivenBy(
                item -> {
                  ItemStrand strand =
                      launch
                          .waiting(item.id(), ItemStrand.class)
                          .orElseGet(() -> new ItemStrand(item, launch));
                  strand.item = item;
                  launch.runTurn(strand);
                },
                findsRaces)));
  }

  private final class ItemStrand extends Strand {
    private final WatchedLaunch launch;
    private final List<GlobalId> id;
    private SteppedItem item;

    /** The statements of the calls under way, and then those of the next instruction. */
    private List<Presentation.Level> outer = List.of();

    private List<Presentation.Level> inner = List.of();
    private boolean haveCallsChanged;
    private @Nullable Instruction landing;

    ItemStrand(SteppedItem item, WatchedLaunch launch) {
      this.item = item;
      this.launch = launch;
      id = List.of(item.id());
    }

    @Override
    void arrive() {
      runToStatement(false);
    }

    @Override
    void step() {
      runToStatement(runOne());
    }

    /** Tells whether the instruction was a jump. */
    private boolean runOne() {
      Instruction instruction = requireNonNull(item.next());
      item.step();
      haveCallsChanged |=
          instruction.operation() instanceof Operation.Call
              || instruction.operation() instanceof Operation.Return;
      return !instruction.blocks().isEmpty() && instruction.isTerminator();
    }

    private void runToStatement(boolean startsWithJump) {
      boolean hasJumped = startsWithJump;
      for (Instruction next = item.next(); next != null; next = item.next()) {
        List<Presentation.Level> levels = presentation.levelsOf(next);
        if (!levels.isEmpty()) {
          standAt(levels);
          landing = hasJumped ? next : null;
          return;
        }
        hasJumped |= runOne();
        TruffleSafepoint.poll(launch.location());
      }
      if (!item.isAtBarrier()) {
        outer = List.of();
        inner = List.of();
      }
    }

    private void standAt(List<Presentation.Level> levels) {
      inner = levels;
      if (haveCallsChanged) {
        outer =
            item.calls().stream().flatMap(call -> presentation.levelsOf(call).stream()).toList();
        haveCallsChanged = false;
      }
    }

    private Presentation.Level levelAt(int depth) {
      return depth < outer.size() ? outer.get(depth) : inner.get(depth - outer.size());
    }

    @Override
    int depth() {
      return outer.size() + inner.size();
    }

    @Override
    Outline.Spot spotAt(int depth) {
      return levelAt(depth).spot();
    }

    @Override
    boolean isWaiting() {
      return item.isAtBarrier();
    }

    @Override
    @Nullable Object landing() {
      return landing;
    }

    @Override
    List<GlobalId> workItems() {
      return id;
    }

    @Override
    long activeLanes() {
      return 1;
    }

    @Override
    SequencedMap<String, Supplier<Datum>> variables(int depth) {
      return depth < depth() ? levelAt(depth).names().of(item, launch) : new LinkedHashMap<>();
    }
  }
}
