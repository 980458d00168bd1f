package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.Mangling;
import dev.lowtide.ir.Reach;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state of one work-item. It is used again for another one once it has ended. */
final class WorkItem {
  /** How many steps may pass between two looks at the limit and at other threads. */
  private static final int POLL_INTERVAL = 1 << 16;

  private record Activation(
      Instruction call, TranslatedFunction callee, StepSequence continuation, int allocations) {}

  private final WorkGroup group;
  private final Dispatch dispatch;
  private final long[] bits;
  private final @Nullable Doubt[] doubts;
  private final List<Activation> calls = new ArrayList<>();
  private final PrivateStack stack = new PrivateStack();
  private int localIndex;
  private int mode;
  private long steps;
  private long nextPoll;
  private Exits.@Nullable Wait barrier;

  WorkItem(WorkGroup group, long[] bits, @Nullable Doubt[] doubts) {
    this.group = group;
    this.dispatch = group.dispatch();
    this.bits = bits;
    this.doubts = doubts;
  }

  long bits(int slot) {
    return bits[slot];
  }

  @Nullable Doubt doubt(int slot) {
    return doubts[slot];
  }

  boolean areExact(int first, int second) {
    return doubts[first] == null && doubts[second] == null;
  }

  void set(int slot, long value) {
    bits[slot] = value;
    doubts[slot] = null;
  }

  void set(int slot, long value, @Nullable Doubt doubt) {
    bits[slot] = value;
    if (doubt == null) {
      doubts[slot] = null; // Apart, because storing null needs no work from the garbage collector.
    } else {
      doubts[slot] = doubt;
    }
  }

  /** Sets a scalar of any width to the low bits of {@code value}. */
  void set(Scalar scalar, BigInteger value, @Nullable Doubt doubt) {
    for (int i = 0; i < scalar.words(); i++) {
      set(
          scalar.slot() + i,
          value.shiftRight(64 * i).longValue() & Bits.mask(scalar.bits() - 64 * i),
          doubt);
    }
  }

  /** The unsigned reading of a scalar of any width. */
  BigInteger integer(Scalar scalar) {
    BigInteger value = Bits.unsigned(bits[scalar.slot()]);
    for (int i = 1; i < scalar.words(); i++) {
      value = value.or(Bits.unsigned(bits[scalar.slot() + i]).shiftLeft(64 * i));
    }
    return value;
  }

  /** The doubt of what depends in full on a scalar of any width. */
  @Nullable Doubt doubt(Scalar scalar) {
    Doubt doubt = null;
    for (int i = 0; i < scalar.words(); i++) {
      doubt = Doubt.mix(doubt, doubts[scalar.slot() + i]);
    }
    return doubt;
  }

  /** Reads a register that decides what the kernel does next; {@code use} says how. */
  long steering(int slot, Instruction source, String use) {
    Doubt doubt = doubts[slot];
    if (doubt != null && requireDefined(doubt, source, use)) {
      dispatch.leaveOpen(doubt.asOpenBits().reason(), source);
    }
    return bits[slot];
  }

  /** Reports the use of poison or of undefined bits, and tells whether it was something else. */
  boolean requireDefined(Doubt doubt, Instruction source, String use) {
    Message what;
    if (doubt instanceof Doubt.Poisoned(Instruction origin)) {
      what =
          origin == null
              ? Message.of("poison")
              : dispatch.translation().isBuiltIn(origin)
                  ? Message.of("poison, made in a built-in function")
                  : Message.of("poison, made at ", Dispatch.place(origin));
    } else if (doubt instanceof Doubt.OpenBits open && open.reason().isUndefined()) {
      Doubt.Unwritten origin = open.origin();
      what =
          Message.of(
              open.reason().description(),
              origin == null
                  ? ""
                  : Message.of(
                      ", read at ",
                      Dispatch.place(inKernel(origin.read())),
                      " from ",
                      origin.object()));
    } else {
      return true;
    }
    undefined(source, use, " depends on ", what);
    return false;
  }

  void undefined(Instruction source, Object... reason) {
    report(KernelFault.Kind.UNDEFINED_BEHAVIOUR, source, reason);
  }

  /** Throws a fault, or in a lenient run notes a warning and returns. */
  void report(KernelFault.Kind kind, Instruction source, Object... reason) {
    if (!dispatch.options().lenient()) {
      throw fault(kind, source, reason);
    }
    dispatch.warn(source, () -> fault(kind, source, reason).message().toString());
  }

  /** The reason is the parts of a {@link Message}: give a place as a part of its own. */
  KernelFault fault(KernelFault.Kind kind, Instruction source, Object... reason) {
    return faultOf(globalId(), kind, source, reason);
  }

  /** A fault of this or of another work-item of the group. */
  KernelFault faultOf(GlobalId id, KernelFault.Kind kind, Instruction culprit, Object... reason) {
    Instruction source = inKernel(culprit);
    String kernel = dispatch.kernelName();

    Message what = Message.of(reason);
    return new KernelFault(
        kind,
        new KernelFault.Site(
            kernel, id, id.equals(globalId()) ? withCalls(source) : source.location()),
        what,
        Message.of(Dispatch.place(source), ": kernel ", kernel, ", work-item ", id, ": ", what));
  }

  /** An instruction's place, within the calls that are under way. */
  private SourceLocation withCalls(Instruction instruction) {
    SourceLocation.Call outer = null;
    for (Activation active : calls) {
      IrFunction function = active.callee().function();
      outer =
          new SourceLocation.Call(
              Mangling.sourceName(function.name()), within(active.call().location(), outer));
      if (Reach.instructions(function).anyMatch(instruction::equals)) {
        return within(instruction.location(), outer);
      }
    }
    return instruction.location();
  }

  private static SourceLocation within(SourceLocation place, SourceLocation.@Nullable Call call) {
    return call == null ? place : place.within(call.function(), call.site());
  }

  /** The calls that are under way, the kernel's first. */
  List<Instruction> calls() {
    return calls.stream().map(Activation::call).toList();
  }

  /** The instruction, or the call that led to it if it is part of a built-in function. */
  Instruction inKernel(Instruction instruction) {
    Instruction own = instruction;
    for (int i = calls.size() - 1; i >= 0 && dispatch.translation().isBuiltIn(own); i--) {
      own = calls.get(i).call();
    }
    return own;
  }

  GlobalId globalId() {
    return dispatch.globalId(group.index(), localIndex);
  }

  WorkGroup group() {
    return group;
  }

  Dispatch dispatch() {
    return dispatch;
  }

  PrivateStack stack() {
    return stack;
  }

  int localIndex() {
    return localIndex;
  }

  /** Its {@link dev.lowtide.ir.ModeRegister}. */
  int mode() {
    return mode;
  }

  void setMode(int bits) {
    mode = bits;
  }

  long steps() {
    return steps;
  }

  /** Becomes the work-item with the given index in the current work-group, and starts. */
  void start(int index, StepSequence entry) {
    localIndex = index;
    steps = 0;
    mode = dispatch.translation().initialMode();
    nextPoll = Math.min(POLL_INTERVAL, dispatch.options().maxSteps());
    stack.release(0);
    run(entry);
  }

  /** The barrier at which this work-item waits; null once it has ended. */
  Exits.@Nullable Wait barrier() {
    return barrier;
  }

  boolean waitsWith(WorkItem other) {
    return requireNonNull(barrier)
            .continuation()
            .equals(requireNonNull(other.barrier).continuation())
        && sameCalls(other);
  }

  private boolean sameCalls(WorkItem other) {
    boolean same = calls.size() == other.calls.size();
    for (int i = 0; same && i < calls.size(); i++) {
      same = calls.get(i).continuation().equals(other.calls.get(i).continuation());
    }
    return same;
  }

  void waitAt(Exits.Wait wait) {
    barrier = wait;
  }

  void resume() {
    run(requireNonNull(barrier).continuation());
  }

  private void run(StepSequence first) {
    barrier = null;
    Consumer<SteppedItem> driver = dispatch.driver();
    if (driver != null) {
      driver.accept(new SteppedItem(this, first));
      return;
    }
    StepSequence block = first;
    while (block != null) {
      block = block.run(this);
    }
  }

  void cover(int sequence) {
    dispatch.coverage().note(sequence, (group.index() << Short.SIZE) + localIndex + 1);
  }

  void spend(long cost, Instruction source) {
    steps += cost;
    if (steps > nextPoll) {
      long limit = dispatch.options().maxSteps();
      if (steps > limit) {
        throw fault(
            KernelFault.Kind.STEP_LIMIT,
            source,
            "still running at the step limit of " + limit + " instructions");
      }
      dispatch.poll(group.index());
      nextPoll = Math.min(steps + POLL_INTERVAL, limit);
    }
  }

  void enter(TranslatedFunction callee, StepSequence continuation, Instruction source) {
    boolean recursive = callee.function().equals(dispatch.translation().kernel().function());
    for (Activation active : calls) {
      recursive |= active.callee().function().equals(callee.function());
    }
    if (recursive) {
      throw new InputException(
          source.location(), "unsupported: the recursive call of " + callee.function());
    }
    calls.add(new Activation(source, callee, continuation, stack.size()));
  }

  /** Ends all calls that are under way. */
  void abandon() {
    calls.clear();
  }

  /** Ends the current function, and gives the block that its caller goes on with. */
  @Nullable StepSequence leave() {
    if (calls.isEmpty()) {
      return null;
    }
    Activation ended = calls.removeLast();
    stack.release(ended.allocations());
    return ended.continuation();
  }
}
