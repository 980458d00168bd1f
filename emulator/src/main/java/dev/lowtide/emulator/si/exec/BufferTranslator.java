package dev.lowtide.emulator.si.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.isa.BufferOpcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Translates a MUBUF or MTBUF instruction. */
final class BufferTranslator {
  private final Context context;
  private final MicrocodeBuilder builder;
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
    // The further register of tfe is written only if the memory is missing, which it never is.
    List<Expression> data =
        instruction.loadsToLds()
            ? List.of(builder.temporary())
            : Context.registers(opcode.loads() ? context.result() : context.source(0))
                .subList(0, opcode.dataDwords());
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
        builder.assign(data.getFirst(), Bits.signExtend(data.getFirst(), 8 * size));
      }
      case STORE -> builder.store(access, address, data);
      case ATOMIC -> atomic(access, address, data);
      default -> formatted(address, data);
    }
    if (instruction.loadsToLds()) {
      Expression slot = Context.M0.and(0xffff).plus(Expression.LANE.shl(2));
      builder.store(
          new Access(Space.LOCAL, 4, 4, context.site()), Address.of(slot.zeroExtend()), data);
    }
  }

  private Location descriptor() {
    return context.source(instruction.sources().size() - 2);
  }

  private Address address() {
    Descriptor descriptor = new Descriptor(descriptor().code());
    int last = instruction.sources().size() - 1;
    Expression scalarOffset = context.read(last);
    int constant = instruction.get(Field.BUFFER_OFFSET);
    if (instruction.has(Field.ADDR64)) {
      Expression base = descriptor.base().plus(scalarOffset.zeroExtend()).plus(constant);
      return Address.of(base.plus(Context.whole(context.source(last - 2))));
    }
    Site site = context.site();
    builder.check(
        descriptor.isSwizzled().and(descriptor.elementSize().lt(opcode.size())).not(),
        wave -> {
          throw wave.illegal(site, "the access is wider than an element of its swizzled buffer");
        });
    Expression offset =
        instruction.has(Field.OFFEN)
            ? Context.registers(context.source(last - 2)).getLast()
            : Expression.ZERO;
    return descriptor.locate(
        instruction.has(Field.IDXEN) ? Context.register(context.source(last - 2)) : null,
        offset.plus(constant),
        scalarOffset,
        opcode.isTyped() ? Expression.TRUE : descriptor.isBound());
  }

  /** A compare-and-swap has the new value first, then the expected one. */
  private void atomic(Access access, Address address, List<Expression> data) {
    List<Expression> value = data.subList(0, access.dwords());
    builder.atomic(
        access,
        address,
        requireNonNull(opcode.update()),
        data.subList(data.size() - access.dwords(), data.size()),
        value,
        instruction.has(Field.GLC) ? value : List.of());
  }

  private void formatted(Address address, List<Expression> data) {
    List<Expression> inputs = new ArrayList<>(Context.registers(descriptor()));
    Collections.addAll(inputs, address.value(), address.enabled());
    if (!opcode.loads()) {
      inputs.addAll(data);
    }
    builder.action(
        inputs,
        opcode.loads() ? data : List.of(),
        new FormattedAccess(
            context.site(),
            instruction,
            opcode,
            new Descriptor(descriptor().code()),
            address,
            data));
  }
}
