package dev.lowtide.ir.prepare;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.PointerStep;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps private memory in values. An alloca qualifies when it is only loaded and stored, not as
 * volatile, at constant offsets, in slices that are either the same or apart. Each slice becomes a
 * variable.
 */
final class AllocaPromotion {
  private record Slice(IrType type, Variables.Variable variable) {}

  private static final class Storage {
    final long size;
    final NavigableMap<Long, Slice> slices = new TreeMap<>();
    boolean staysInMemory;

    Storage(long size) {
      this.size = size;
    }
  }

  private record Address(Storage storage, long offset) {}

  private final DataLayout layout;
  private final Map<Instruction, Address> addresses = new HashMap<>();
  private final Variables variables = new Variables();
  private final Rewriter out;
  private boolean changed;

  private AllocaPromotion(IrFunction function, DataLayout layout) {
    this.layout = layout;
    this.out = new Rewriter(function);
  }

  /** Takes blocks in reverse post-order, and returns whether it promoted anything. */
  static boolean run(IrFunction function, DataLayout layout) {
    if (!Rewriter.finds(
        function, instruction -> instruction.operation() instanceof Operation.Alloca)) {
      return false;
    }
    var pass = new AllocaPromotion(function, layout);
    function.blocks().forEach(block -> block.instructions().forEach(pass::trace));

    function.blocks().forEach(block -> block.instructions().forEach(pass::inspect));
    pass.out.run(pass::rewrite);
    if (pass.changed) {
      pass.variables.promote(function);
    }
    return pass.changed;
  }

  /** Notes the pointers that are a constant offset into an alloca. */
  private void trace(Instruction instruction) {
    if (instruction.operation() instanceof Operation.Alloca alloca) {
      if (instruction.operand(0) instanceof Constant.IntConstant count) {
        long size = layout.allocationSize(alloca.allocatedType()) * count.value().longValue();
        addresses.put(instruction, new Address(new Storage(size), 0));
      }
      return;
    }
    PointerStep step = PointerStep.of(instruction, layout);
    Address base = step == null ? null : addressOf(instruction.operand(0));
    if (step != null && base != null && step.strides() == 0) {
      addresses.put(instruction, new Address(base.storage(), base.offset() + step.offset()));
    }
  }

  private void inspect(Instruction user) {
    for (int i = 0; i < user.operands().size(); i++) {
      Address address = addressOf(user.operand(i));
      if (address != null) {
        boolean isFine =
            switch (user.operation()) {
              case Operation.Load load ->
                  !load.access().isVolatile() && claim(address, user.type());
              case Operation.Store store ->
                  i == 1 && !store.access().isVolatile() && claim(address, user.operand(0).type());
              default -> addresses.containsKey(user);
            };
        address.storage().staysInMemory |= !isFine;
      }
    }
  }

  /** Whether an access fits the slices found so far. */
  private boolean claim(Address address, IrType type) {
    NavigableMap<Long, Slice> slices = address.storage().slices;
    long start = address.offset();
    long end = start + layout.storeSize(type);
    if (start < 0 || end < start || end > address.storage().size) {
      return false;
    }
    Map.Entry<Long, Slice> nearest = slices.lowerEntry(end);
    if (nearest == null
        || nearest.getKey() + layout.storeSize(nearest.getValue().type()) <= start) {
      slices.put(start, new Slice(type, new Variables.Variable(type)));
      return true;
    }
    return nearest.getKey() == start && layout.bits(nearest.getValue().type()) == layout.bits(type);
  }

  private void rewrite(Instruction instruction) {
    Slice slice = sliceOf(instruction);
    if (slice == null) {
      out.add(instruction);
    } else if (instruction.operation() instanceof Operation.Load load) {
      Instruction read = out.load(slice.type(), instruction.operand(0), load.access());
      bind(read, slice);
      out.replace(instruction, reinterpret(read, instruction.type()));
    } else {
      instruction.operands().set(0, reinterpret(instruction.operand(0), slice.type()));
      bind(out.add(instruction), slice);
    }
  }

  private void bind(Instruction access, Slice slice) {
    variables.bind(access, slice.variable());
    changed = true;
  }

  private @Nullable Address addressOf(IrValue value) {
    return value instanceof Instruction instruction ? addresses.get(instruction) : null;
  }

  /** The variable that a load or store stands for, if it is promoted. */
  private @Nullable Slice sliceOf(Instruction access) {
    boolean isAccess =
        access.operation() instanceof Operation.Load
            || access.operation() instanceof Operation.Store;
    Address address = isAccess ? addressOf(access.operands().getLast()) : null;
    return address == null || address.storage().staysInMemory
        ? null
        : address.storage().slices.get(address.offset());
  }

  /** The same bits as another type of the same width. */
  private IrValue reinterpret(IrValue value, IrType type) {
    if (value.type().equals(type)) {
      return value;
    }
    IrValue plain = out.cast(Operation.CastOpcode.PTRTOINT, value, withoutPointers(value.type()));
    return out.cast(
        Operation.CastOpcode.INTTOPTR,
        out.cast(Operation.CastOpcode.BITCAST, plain, withoutPointers(type)),
        type);
  }

  private IrType withoutPointers(IrType type) {
    return type.scalar() instanceof IrType.PointerType pointer
        ? type.withScalar(new IrType.IntType(layout.bits(pointer)))
        : type;
  }
}
