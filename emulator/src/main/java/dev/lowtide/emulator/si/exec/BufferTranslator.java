package dev.lowtide.emulator.si.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.RoutineBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.isa.BufferOpcode;
import java.util.ArrayList;
import java.util.List;

/** Translates a MUBUF or MTBUF instruction. */
final class BufferTranslator {
  private static final Computation.Narrow LDS_SLOT = (m0, lane, _, _) -> (m0 & 0xffff) + 4 * lane;

  private final Context context;
  private final RoutineBuilder builder;
  private final Instruction instruction;
  private final BufferOpcode opcode;

  BufferTranslator(Context context, BufferOpcode opcode) {
    this.context = context;
    this.opcode = opcode;
    builder = context.builder();
    instruction = context.instruction();
  }

  void translate() {
    if (opcode.action() == BufferOpcode.Action.FLUSH_CACHE) {
      return;
    }
    Address address = address();
    List<Operand> data =
        instruction.loadsToLds()
            ? List.of(builder.temporary())
            : Context.registers(opcode.loads() ? context.result() : context.source(0));
    int size = opcode.size();
    Access access =
        new Access(
            Space.GLOBAL_WIDE,
            size,
            opcode.update() != null ? size : Math.min(size, 4),
            context.site());
    switch (opcode.action()) {
      case LOAD -> builder.load(access, address, data);
      case LOAD_SIGNED -> {
        builder.load(access, address, data);
        builder.signExtend(data.getFirst(), 8 * size);
      }
      case STORE -> builder.store(access, address, data);
      case ATOMIC -> atomic(access, address, data);
      default -> formatted(address, data);
    }
    if (instruction.loadsToLds()) {
      Operand slot = builder.compute(LDS_SLOT, Context.M0, Operand.LANE);
      builder.store(
          new Access(Space.LOCAL, 4, 4, context.site()),
          Address.of(Pair.ZERO, Pair.extend(slot)),
          data);
    }
  }

  private Location descriptor() {
    return context.source(instruction.sources().size() - 2);
  }

  private Address address() {
    int descriptor = descriptor().code();
    Operand scalarOffset = context.read(instruction.sources().getLast()).low();
    int constant = instruction.get(Field.BUFFER_OFFSET);
    List<Operand> inputs = new ArrayList<>(Context.registers(descriptor()));
    inputs.add(scalarOffset);
    boolean isIndexed = instruction.has(Field.IDXEN);
    boolean hasVector = isIndexed || instruction.has(Field.OFFEN) || instruction.has(Field.ADDR64);
    List<Operand> vector =
        hasVector ? Context.registers(context.source(instruction.sources().size() - 3)) : List.of();
    if (instruction.has(Field.ADDR64)) {
      builder.scalar(
          inputs,
          Context.BASE.halves(),
          wave ->
              wave.setPair(
                  Context.BASE.low().value(),
                  Descriptor.read(wave, descriptor).base()
                      + Bits.unsigned(scalarOffset.uniform(wave))
                      + constant));
      return Address.of(Context.BASE, new Pair(vector.getFirst(), vector.getLast()));
    }
    Address address =
        new Address(
            Pair.ZERO, new Pair(builder.temporary(), builder.temporary()), builder.temporary());
    inputs.addAll(vector);
    builder.acrossLanes(
        inputs,
        List.of(address.offset().low(), address.offset().high(), address.enabled()),
        new Locate(
            context.site(),
            opcode,
            descriptor,
            scalarOffset,
            constant,
            isIndexed ? vector.getFirst() : Operand.ZERO,
            instruction.has(Field.OFFEN) ? vector.getLast() : Operand.ZERO,
            address));
    return address;
  }

  /** Works out each lane's address, and whether it is in the descriptor's range. */
  private record Locate(
      Site site,
      BufferOpcode opcode,
      int first,
      Operand scalarOffset,
      int constant,
      Operand index,
      Operand offset,
      Address result)
      implements WaveAction {
    @Override
    public void run(Wave wave) {
      Descriptor descriptor = Descriptor.read(wave, first);
      if (descriptor.isSwizzled() && opcode.size() > descriptor.elementSize()) {
        throw wave.illegal(site, "the access is wider than an element of its swizzled buffer");
      }
      long scalar = Bits.unsigned(scalarOffset.uniform(wave));
      int[] low = wave.rows[result.offset().low().value()];
      int[] high = wave.rows[result.offset().high().value()];
      int[] enabled = wave.rows[result.enabled().value()];
      for (long left = wave.exec(); left != 0; left &= left - 1) {
        int lane = Long.numberOfTrailingZeros(left);
        long record = Bits.unsigned(index.read(wave, lane) + (descriptor.addsLane() ? lane : 0));
        long position = Bits.unsigned(offset.read(wave, lane) + constant);
        long address = descriptor.base() + scalar + descriptor.locate(record, position);
        low[lane] = (int) address;
        high[lane] = Bits.high(address);
        // Scratch has no range of its own to speak of, so an overrun there is left to fault.
        boolean isScratch = descriptor.addsLane() && descriptor.records() == 0xffffffffL;
        enabled[lane] =
            Bits.mask(
                isScratch
                    || descriptor.covers(
                        record, position, scalar, index.kind() == Operand.Kind.ROW));
      }
    }
  }

  /** A compare-and-swap has the new value first, then the expected one. */
  private void atomic(Access access, Address address, List<Operand> data) {
    AtomicOperation update = requireNonNull(opcode.update());
    boolean isWide = opcode.size() == 8;
    Pair value = new Pair(data.getFirst(), isWide ? data.get(1) : Operand.ZERO);
    Pair last =
        isWide ? new Pair(data.get(data.size() - 2), data.getLast()) : Pair.extend(data.getLast());
    boolean returns = instruction.has(Field.GLC);
    Pair result =
        new Pair(
            returns ? value.low() : builder.temporary(),
            returns && isWide ? value.high() : builder.temporary());
    builder.atomic(access, address, update, last, value, result);
  }

  private void formatted(Address address, List<Operand> data) {
    List<Operand> inputs = new ArrayList<>(Context.registers(descriptor()));
    inputs.addAll(address.base().halves());
    inputs.addAll(address.offset().halves());
    inputs.add(address.enabled());
    if (!opcode.loads()) {
      inputs.addAll(data);
    }
    builder.acrossLanes(
        inputs,
        opcode.loads() ? data : List.of(),
        new FormattedAccess(
            context.site(), instruction, opcode, descriptor().code(), address, data));
  }
}
