package dev.lowtide.check;

import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.launch.Launch;
import dev.lowtide.reference.Coverage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the launches of one check have compared, and the verdict that this is enough for. */
public final class Evidence {
  /** If more than one launch in so many cannot be judged, the others do not speak for them. */
  private static final int UNDECIDED_SHARE = 4;

  private static final int MOST_SUSPECTS = 2000;

  private final Coverage compared;

  /** Also by the launches that could not be judged. */
  private final Coverage defined;

  private final SortedMap<String, Integer> dropped = new TreeMap<>();
  private final List<Message> notes = new ArrayList<>();

  /** The dropped launches that may have to explain why some store was never compared. */
  private final List<Attempt> suspects = new ArrayList<>();

  private @Nullable Attempt lastFaulty;
  private @Nullable KernelFault firstRace;
  private @Nullable Attempt lastUndecided;
  private @Nullable Launch example;
  private int launches;
  private int telling;
  private int undecided;
  private long bytes;

  Evidence(Coverage compared, Coverage defined) {
    this.compared = compared;
    this.defined = defined;
  }

  /** How many launches were compared. */
  public int launches() {
    return launches;
  }

  /** Whether the reference ran any launch to its end. */
  public boolean hasDefinedLaunch() {
    return launches + undecided > 0;
  }

  /** How many launches were not, for each cause. */
  public SortedMap<String, Integer> dropped() {
    return Collections.unmodifiableSortedMap(dropped);
  }

  /** How many defined bytes the compared launches wrote. */
  public long bytes() {
    return bytes;
  }

  /** What the compared launches ran. */
  public Coverage coverage() {
    return compared;
  }

  /** The last defined launch that ran something new; or if none is defined, the last of all. */
  public Optional<Launch> example() {
    return Optional.ofNullable(example)
        .or(() -> Optional.ofNullable(lastFaulty).map(Attempt::launch));
  }

  /** What else is worth saying of the search, such as how it ended. */
  public List<Message> notes() {
    return Collections.unmodifiableList(notes);
  }

  void note(String text) {
    if (notes.stream().noneMatch(known -> known.toString().equals(text))) {
      notes.add(Message.of(text));
    }
  }

  /** How many defined launches wrote something. */
  int useful() {
    return telling + undecided;
  }

  /** Whether a launch has run something that no compared one has. */
  boolean isNew(Coverage launch) {
    return launch.beyond(compared).findAny().isPresent();
  }

  void add(Attempt attempt) {
    KernelFault fault = attempt.fault();
    Finding.Verdict verdict = attempt.finding().verdict();
    if (fault != null) {
      drop(fault.kind().name(), attempt);
      lastFaulty = attempt;
      firstRace =
          firstRace == null && fault.kind() == KernelFault.Kind.DATA_RACE ? fault : firstRace;
      return;
    }
    example = defined.add(attempt.coverage()) ? attempt.launch() : example;
    if (verdict == Finding.Verdict.MATCH || verdict == Finding.Verdict.MISMATCH) {
      launches++;
      telling += attempt.bytes() > 0 ? 1 : 0;
      bytes += attempt.bytes();
      compared.add(attempt.coverage());
    } else {
      drop(verdict.name(), attempt);
      undecided++;
      lastUndecided = attempt;
    }
  }

  private void drop(String cause, Attempt attempt) {
    dropped.merge(cause.toLowerCase(Locale.ROOT).replace('_', '-'), 1, Integer::sum);
    if (suspects.size() < MOST_SUSPECTS && (isNew(attempt.coverage()) || isRace(attempt))) {
      suspects.add(attempt);
    }
  }

  /** The verdict on a launch that was the only one. */
  Finding verdictOn(Attempt only) {
    return only.finding().verdict() == Finding.Verdict.MATCH && bytes == 0
        ? nothingCompared()
        : only.finding();
  }

  /**
   * The verdict on generated launches, none of which showed a mismatch.
   *
   * @param scatters whether the kernel's buffers say where it writes, so that a race may be the
   *     generated values' fault
   */
  Finding verdict(boolean scatters) {
    Attempt last = lastFaulty;
    if (launches + undecided == 0 && last != null) {
      int tried = dropped.values().stream().mapToInt(Integer::intValue).sum();
      String wanted = isUndefined(last) ? "is defined" : "can be judged";
      return because(last, "none of " + tried + " generated launches " + wanted + "; the last: ");
    }
    return storeOnlyIn(Evidence::isUndefined, defined, "are at fault")
        .or(() -> scatters ? Optional.empty() : race())
        .or(() -> storeOnlyIn(_ -> true, compared, "cannot be judged"))
        .or(this::tooManyUndecided)
        .orElseGet(() -> bytes == 0 ? nothingCompared() : match());
  }

  /** Whether a race is the kernel's fault or the launch's is for the user to say. */
  private Finding match() {
    if (firstRace != null) {
      notes.add(Message.of("a launch that was dropped has a race: ", firstRace.message()));
    }
    return Finding.MATCH;
  }

  private static boolean isUndefined(Attempt attempt) {
    return attempt.finding().verdict() == Finding.Verdict.UNDEFINED;
  }

  private Optional<Finding> storeOnlyIn(Predicate<Attempt> kind, Coverage others, String fate) {
    for (Attempt attempt : suspects.reversed()) {
      Optional<Instruction> store =
          attempt.coverage().beyond(others).filter(Evidence::isSharedWrite).findFirst();
      if (store.isPresent() && kind.test(attempt)) {
        SourceLocation place = store.get().location();
        return Optional.of(
            because(
                attempt,
                "the store at ",
                place,
                " is reached only by launches that " + fate + ": "));
      }
    }
    return Optional.empty();
  }

  /**
   * A race that goes away only when a single work-item runs the instruction is the kernel's own.
   * One between groups is not counted, since a kernel may be meant for one group.
   */
  private Optional<Finding> race() {
    for (Attempt attempt : suspects.reversed()) {
      KernelFault fault = attempt.fault();
      if (fault != null && isRace(attempt)) {
        Predicate<Instruction> isCulprit = run -> run.location().equals(fault.site().place());
        if (attempt.coverage().runBySeveral().anyMatch(isCulprit)
            && defined.runBySeveral().noneMatch(isCulprit)) {
          return Optional.of(
              because(attempt, "every launch in which several work-items get there is at fault: "));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isRace(Attempt attempt) {
    KernelFault fault = attempt.fault();
    return fault != null
        && fault.kind() == KernelFault.Kind.DATA_RACE
        && attempt.grid().groups().product() == 1;
  }

  private Optional<Finding> tooManyUndecided() {
    return Optional.ofNullable(lastUndecided)
        .filter(_ -> (long) undecided * UNDECIDED_SHARE > useful())
        .map(last -> because(last, undecided + " launches cannot be judged; the last: "));
  }

  private Finding nothingCompared() {
    Finding nothing =
        Finding.undecided("nothing was compared: the kernel wrote no defined byte to a buffer");
    Attempt last = lastFaulty;
    return last == null
        ? nothing
        : nothing.withMessage(
            nothing.message(), "\nthe last launch that was dropped: ", last.finding().message());
  }

  private static Finding because(Attempt attempt, Object... reason) {
    return attempt
        .finding()
        .withMessage(Message.of(reason), attempt.finding().message())
        .withLine("launch: " + LaunchText.of(attempt.launch()));
  }

  private static boolean isSharedWrite(Instruction instruction) {
    IrValue address =
        switch (instruction.operation()) {
          case Operation.Store _ -> instruction.operand(1);
          case Operation.AtomicRmw _, Operation.CompareExchange _ -> instruction.operand(0);
          case Operation.Call call when call.intrinsic().startsWith("llvm.mem") ->
              instruction.operand(0);
          default -> null;
        };
    return address != null && !address.type().equals(new IrType.PointerType(AddressSpace.PRIVATE));
  }
}
