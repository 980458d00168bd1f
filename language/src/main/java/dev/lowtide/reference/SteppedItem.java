package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.MemoryView;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One turn of a work-item, which lasts to its next barrier or to its end, as a debugger sees it.
 */
public final class SteppedItem {
  private final WorkItem item;
  private final Stops stops;
  private @Nullable StepSequence position;

  SteppedItem(WorkItem item, StepSequence first) {
    this.item = item;
    stops = requireNonNull(item.dispatch().translation().stops());
    moveTo(first);
  }

  public GlobalId id() {
    return item.globalId();
  }

  /** The instruction that {@link #step} will run; null once the turn is over. */
  public @Nullable Instruction next() {
    return position == null ? null : stops.instructions().get(position);
  }

  public boolean isAtBarrier() {
    return item.barrier() != null;
  }

  /** The calls that are under way, the kernel's first. */
  public List<Instruction> calls() {
    return item.calls();
  }

  /**
   * Runs one instruction. That of a call only enters the function.
   *
   * @throws KernelFault if the instruction is at fault
   */
  public void step() {
    moveTo(requireNonNull(position).run(item));
  }

  /** Between two instructions may lie steps of neither, such as those that take a call's result. */
  private void moveTo(@Nullable StepSequence sequence) {
    position = sequence;
    while (position != null && next() == null) {
      position = position.run(item);
    }
  }

  /**
   * A parameter, a global's address or an instruction's last result, laid out as it would be in
   * memory. There is none for what the kernel does not reach.
   */
  public Optional<MemoryView> valueOf(IrValue value) {
    List<Scalar> scalars =
        value instanceof GlobalVariable global
            ? Stream.ofNullable(item.dispatch().translation().globals().get(global)).toList()
            : stops.registers().getOrDefault(value, List.of());
    if (scalars.isEmpty()) {
      return Optional.empty();
    }
    DataLayout layout = item.dispatch().translation().layout();
    // Each lane of a vector of i1 gets a byte, which the type's own size does not allow for.
    int size = Math.max((int) layout.allocationSize(value.type()), scalars.size() * Long.BYTES);
    var copy = new Memory("", Memory.Kind.PRIVATE, new byte[size], 0, 1);
    store(value.type(), scalars.iterator(), copy, 0, layout);
    return Optional.of(view(copy));
  }

  private void store(
      IrType type, Iterator<Scalar> scalars, Memory to, long offset, DataLayout layout) {
    if (type.isAggregate() || type instanceof IrType.VectorType) {
      for (int i = 0; i < type.memberCount(); i++) {
        store(type.member(i), scalars, to, offset + layout.offset(type, i), layout);
      }
      return;
    }
    Scalar scalar = scalars.next();
    for (int i = 0; i < scalar.words(); i++) {
      Scalar word = scalar.word(i);
      to.write(
          (int) offset + Long.BYTES * i,
          Math.ceilDiv(word.bits(), Byte.SIZE),
          item.bits(word.slot()),
          item.doubt(word.slot()));
    }
  }

  /** The buffer or variable that holds an address, or that ends there. */
  public Optional<MemoryView> objectAt(long address) {
    return Stream.concat(item.stack().objects().stream(), item.group().objects().stream())
        .filter(memory -> address >= memory.base() && address <= memory.end())
        .findFirst()
        .map(SteppedItem::view);
  }

  private static MemoryView view(Memory memory) {
    return new MemoryView(
        memory.name(),
        memory.base(),
        MemorySegment.ofArray(memory.bytes()).asReadOnly(),
        offset ->
            switch (memory.doubtOfByte(offset)) {
              case Doubt.Poisoned _ -> "poison";
              case Doubt.OpenBits open when open.reason().isUndefined() -> "uninitialized";
              case null, default -> "";
            });
  }
}
