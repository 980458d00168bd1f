package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Message;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Instruction;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.launch.Size3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One launch: it hands work-groups to threads, and gathers what they find. */
final class Dispatch {
  private static final int MAXIMUM_WARNINGS = 20;

  private final TranslatedKernel translation;
  private final boolean hsa;
  private final Grid grid;
  private final List<Argument> arguments;
  private final RunOptions options;
  private final boolean tracksLatitude;
  private final boolean fuses;
  private final int sample;
  private final Coverage coverage;
  private final Set<Instruction> knownContended;
  private final Thread caller = Thread.currentThread();

  private final Map<Object, Memory> shared = new HashMap<>();
  private final Set<Instruction> contended = ConcurrentHashMap.newKeySet();
  private final Map<Instruction, String> warnings = new LinkedHashMap<>();
  private final AtomicLong nextGroup = new AtomicLong();
  private final AtomicLong spareMemory = new AtomicLong(Runtime.getRuntime().maxMemory() / 2);
  private volatile @Nullable Message openCourse;

  /** The lowest work-group that failed. Lower ones run on, so threads do not change the report. */
  private volatile long failedGroup = Long.MAX_VALUE;

  private Races races = Races.REPORTED;
  private @Nullable AtomicChains chains;
  private @Nullable Consumer<SteppedItem> driver;
  private volatile boolean reliesOnAtomics;
  private @Nullable Throwable failure;
  private boolean hasFloatLatitude;
  private long instructions;
  private long longestItem;

  Dispatch(
      TranslatedKernel translation,
      boolean hsa,
      Grid grid,
      List<Argument> arguments,
      RunOptions options,
      Reading reading,
      Coverage coverage) {
    this.translation = translation;
    this.hsa = hsa;
    this.grid = grid;
    this.arguments = arguments;
    this.options = options;
    this.tracksLatitude = reading.tracksLatitude();
    this.fuses = reading.fuses();
    this.sample = reading.sample();
    this.coverage = coverage;
    this.knownContended = reading.contended();
  }

  /** Sets, before the run, what it does about races. */
  Dispatch with(Races policy) {
    races = policy;
    if (policy == Races.TRACED || policy == Races.TRACED_BACKWARDS) {
      chains = new AtomicChains((int) grid.local().product());
    }
    return this;
  }

  /** Has {@code stepper} run each turn of a work-item. */
  Dispatch drivenBy(Consumer<SteppedItem> stepper) {
    driver = stepper;
    return this;
  }

  @Nullable Consumer<SteppedItem> driver() {
    return driver;
  }

  /** An instruction's place in the IR, after its place in the source if that is known. */
  static Message place(Instruction instruction) {
    SourceLocation line = instruction.sourceLine();
    return line == null
        ? Message.of(instruction.location())
        : Message.of(line, " (IR line ", instruction.location().line(), ")");
  }

  static Size3 coordinates(long index, Size3 size) {
    return new Size3(
        (int) (index % size.x()),
        (int) (index / size.x() % size.y()),
        (int) (index / size.x() / size.y()));
  }

  RunStatistics run() {
    long start = System.nanoTime();
    List<WorkGroup> workers = new ArrayList<>();
    do {
      workers.add(new WorkGroup(this, shared));
    } while (workers.size() < Math.min(options.threads(), grid.groups().product()));
    relocate(workers.getFirst());
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    for (WorkGroup worker : workers.subList(1, workers.size())) {
      helpers.add(
          CompletableFuture.runAsync(
              () -> work(worker), task -> Thread.ofPlatform().daemon().start(task)));
    }
    work(workers.getFirst());
    helpers.forEach(CompletableFuture::join);
    if (failure instanceof RuntimeException exception) {
      throw exception;
    } else if (failure instanceof Error error) {
      throw error;
    }
    longestItem = workers.stream().mapToLong(WorkGroup::longestItem).max().orElseThrow();
    instructions = workers.stream().mapToLong(WorkGroup::instructions).sum();
    return new RunStatistics(
        (System.nanoTime() - start) / 1e9, instructions, List.copyOf(warnings.values()));
  }

  private void relocate(WorkGroup worker) {
    if (translation.relocations().isEmpty()) {
      return;
    }
    WorkItem item = worker.newWorkItem();
    for (TranslatedKernel.Relocation relocation : translation.relocations()) {
      for (int i = 0; i < relocation.value().words(); i++) {
        Scalar word = relocation.value().word(i);
        requireNonNull(shared.get(relocation.global()))
            .write(
                relocation.offset() + 8 * i,
                (word.bits() + 7) / 8,
                item.bits(word.slot()),
                item.doubt(word.slot()));
      }
    }
  }

  private void work(WorkGroup worker) {
    long groups = grid.groups().product();
    for (long group = nextGroup.getAndIncrement();
        group < Math.min(groups, failedGroup);
        group = nextGroup.getAndIncrement()) {
      try {
        poll(group);
        worker.run(inTurn(group, groups));
      } catch (RuntimeException | Error thrown) {
        fail(group, thrown);
      }
    }
  }

  private synchronized void fail(long group, Throwable thrown) {
    if (group < failedGroup) {
      failedGroup = group;
      failure = thrown;
    }
  }

  /** Stops a work-group whose result no longer matters. */
  void poll(long group) {
    if (group > failedGroup || caller.isInterrupted()) {
      throw new CancellationException("the launch was interrupted");
    }
  }

  TranslatedKernel translation() {
    return translation;
  }

  boolean isHsa() {
    return hsa;
  }

  Grid grid() {
    return grid;
  }

  List<Argument> arguments() {
    return arguments;
  }

  RunOptions options() {
    return options;
  }

  boolean tracksLatitude() {
    return tracksLatitude;
  }

  boolean fuses() {
    return fuses;
  }

  /** As {@link Reading#sample}. */
  int sample() {
    return sample;
  }

  Coverage coverage() {
    return coverage;
  }

  long instructions() {
    return instructions;
  }

  long longestItem() {
    return longestItem;
  }

  void noteFloatLatitude() {
    if (!hasFloatLatitude) {
      hasFloatLatitude = true;
    }
  }

  /** Whether some float operation could have given another number. */
  boolean hasFloatLatitude() {
    return hasFloatLatitude;
  }

  Races races() {
    return races;
  }

  /** Null unless the run traces what atomics order. */
  @Nullable AtomicChains chains() {
    return chains;
  }

  /** Which of {@code count} work-groups or work-items has this turn. */
  long inTurn(long turn, long count) {
    return races == Races.TRACED_BACKWARDS ? count - 1 - turn : turn;
  }

  /** Notes two accesses that only atomics can have ordered. Another order is right too. */
  void relyOnAtomics(Instruction source) {
    reliesOnAtomics = true;
    leaveOpen(Latitude.ATOMIC_ORDER, source);
  }

  boolean reliesOnAtomics() {
    return reliesOnAtomics;
  }

  /** Whether accesses are recorded. That also shows which atomics meet. */
  boolean findsRaces() {
    boolean reports = races != Races.RULED_OUT && !options.lenient();
    // In a source, a single work-item can race with its own asynchronous copy.
    return (tracksLatitude || reports)
        && (grid.global().product() > 1 || translation.source() != null)
        && AccessHistory.canStamp(grid.groups().product(), grid.local().product());
  }

  String kernelName() {
    return translation.kernel().function().name();
  }

  GlobalId globalId(long group, int localIndex) {
    Size3 groupId = coordinates(group, grid.groups());
    Size3 localId = coordinates(localIndex, grid.local());
    IntToLongFunction id =
        i -> (long) groupId.get(i) * grid.local().get(i) + localId.get(i) + grid.offset().get(i);
    return new GlobalId(id.applyAsLong(0), id.applyAsLong(1), id.applyAsLong(2));
  }

  Memory memoryOf(Argument.Buffer buffer) {
    return requireNonNull(shared.get(buffer.bytes()));
  }

  /** Bytes for a variable, each of which may need a doubt of four more. */
  byte[] allocate(long size, SourceLocation location) {
    reserve(5 * size, location);
    return new byte[(int) size];
  }

  void reserve(long bytes, SourceLocation location) {
    if (spareMemory.addAndGet(-bytes) < 0) {
      throw new InputException(location, "the launch needs more memory than the Java heap has");
    }
  }

  /** Keeps the first warning of an instruction. */
  synchronized void warn(Instruction source, Supplier<String> message) {
    if (warnings.size() < MAXIMUM_WARNINGS) {
      warnings.computeIfAbsent(source, _ -> message.get());
    }
  }

  /** Notes that another right execution could take another path, or store elsewhere. */
  void leaveOpen(Latitude reason, Instruction source) {
    if (openCourse == null) {
      openCourse =
          Message.of(
              "what the kernel does at ", place(source), " depends on ", reason.description());
    }
  }

  /** Why any byte of the buffers might rightly be different, if so. */
  @Nullable Message openCourse() {
    return openCourse;
  }

  void noteContention(Instruction first, Instruction second) {
    for (Instruction atomic : List.of(first, second)) {
      if (tracksLatitude && translation.isObserved(atomic)) {
        contended.add(atomic);
      }
    }
  }

  /** The atomics with a used result that met another work-item's in this run. */
  Set<Instruction> contended() {
    return contended;
  }

  boolean isContended(Instruction atomic) {
    return knownContended.contains(atomic);
  }
}
