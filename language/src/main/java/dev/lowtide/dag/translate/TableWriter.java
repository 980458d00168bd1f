package dev.lowtide.dag.translate;

import dev.lowtide.base.ConstantTables;
import dev.lowtide.base.InputException;
import dev.lowtide.dag.Scalars;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.PointerStep;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** Turns the values of constant variables into bytes. */
final class TableWriter {
  private final DataLayout layout;
  private final ToIntFunction<GlobalVariable> placement;
  private final Map<Integer, Integer> addresses = new TreeMap<>();
  private byte[] bytes = {};

  /** Takes what places a variable whose address is part of a value. */
  TableWriter(DataLayout layout, ToIntFunction<GlobalVariable> placement) {
    this.layout = layout;
    this.placement = placement;
  }

  int size() {
    return bytes.length;
  }

  void growTo(int size) {
    bytes = Arrays.copyOf(bytes, size);
  }

  ConstantTables tables() {
    return new ConstantTables(bytes, addresses);
  }

  /** Writes all or a part of the value of {@code owner}. */
  void write(Constant value, long offset, GlobalVariable owner) {
    if (value instanceof Constant.Aggregate aggregate
        && (value.type().isAggregate() || layout.bits(value.type().scalar()) % 8 == 0)) {
      for (int index = 0; index < aggregate.members().size(); index++) {
        write(aggregate.members().get(index), offset + layout.offset(value.type(), index), owner);
      }
      return;
    }
    BigInteger bits =
        value instanceof GlobalVariable || value instanceof Constant.Expression
            ? Scalars.unsigned(address(value, (int) offset, owner))
                .and(Scalars.ones(layout.bits(value.type())))
            : bits(value, owner);
    for (int index = 0; index * 8 < bits.bitLength(); index++) {
      bytes[(int) offset + index] = bits.shiftRight(8 * index).byteValue();
    }
  }

  private BigInteger bits(Constant value, GlobalVariable owner) {
    return switch (value) {
      case Constant.IntConstant integer -> integer.value();
      case Constant.FloatConstant real ->
          Scalars.unsigned(real.bits()).and(Scalars.ones(real.type().bits()));
      case Constant.Zero _, Constant.Undef _, Constant.Poison _ -> BigInteger.ZERO;
      case Constant.Aggregate vector -> {
        BigInteger packed = BigInteger.ZERO;
        for (Constant lane : vector.members().reversed()) {
          packed = packed.shiftLeft(layout.bits(lane.type())).or(bits(lane, owner));
        }
        yield packed;
      }
      case GlobalVariable _, Constant.Expression _ -> throw unsupported(owner);
    };
  }

  /** The number to store at {@code offset} for a pointer, or for an integer that holds one. */
  private long address(Constant value, int offset, GlobalVariable owner) {
    return switch (value) {
      case GlobalVariable target -> {
        if (target.addressSpace() != AddressSpace.LOCAL) {
          addresses.put(offset, (int) layout.storeSize(target.type()));
        }
        yield placement.applyAsInt(target);
      }
      case Constant.Zero _ -> 0;
      case Constant.IntConstant integer -> integer.value().longValue();
      case Constant.Expression(Operation operation, IrType type, List<Constant> operands)
          when type.equals(type.scalar()) && !type.isAggregate() -> {
        Constant first = operands.getFirst();
        if (operation instanceof Operation.Cast(Operation.CastOpcode opcode, _)
            && opcode == Operation.CastOpcode.ADDRSPACECAST
            && first instanceof Constant.Zero) {
          // This is how clang spells a null pointer, which is -1 where address 0 is valid.
          int space = ((IrType.PointerType) type).addressSpace();
          yield space == AddressSpace.LOCAL || space == AddressSpace.PRIVATE ? -1 : 0;
        }
        if (operation instanceof Operation.Cast
            && (first instanceof Constant.IntConstant
                ? type instanceof IrType.PointerType
                : layout.bits(first.type()) == layout.bits(type))) {
          yield address(first, offset, owner);
        }
        PointerStep step =
            PointerStep.of(
                new Instruction(operation, type, operands, List.of(), "", owner.location()),
                layout);
        if (!(operation instanceof Operation.GetElementPtr)
            || step == null
            || step.strides() != 0) {
          throw unsupported(owner);
        }
        yield address(first, offset, owner) + step.offset();
      }
      default -> throw unsupported(owner);
    };
  }

  private static InputException unsupported(GlobalVariable owner) {
    return new InputException(
        owner.location(),
        "the value of "
            + owner
            + " computes with an address, and only an address plus a constant is supported");
  }
}
