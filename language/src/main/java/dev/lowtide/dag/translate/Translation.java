package dev.lowtide.dag.translate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Origin;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where translation stands: the current place, the chain so far, and the value of each instruction.
 */
final class Translation {

  /** The longest vector of 64-bit elements. It is already many times the register file. */
  private static final int MOST_VALUE_BITS = 1 << 16;

  private final DataLayout dataLayout;
  private final Placement placement;
  private final MemoryTranslator memory;
  private final Map<IrValue, List<Value>> values = new HashMap<>();

  private Builder builder;
  private int order;

  /** The last write or other effect of the block, and the loads since, which have no order. */
  private @Nullable Value lastEffect;

  private final List<Value> loads = new ArrayList<>();

  /** Starts at the builder's place. */
  Translation(Builder builder, IrFunction function, List<GlobalVariable> globals, boolean hsa) {
    this.builder = builder;
    dataLayout = new DataLayout(builder.target().gpu());
    placement = new Placement(function, globals, dataLayout);
    memory = new MemoryTranslator(this, function, hsa);
  }

  DataLayout dataLayout() {
    return dataLayout;
  }

  Placement placement() {
    return placement;
  }

  MemoryTranslator memory() {
    return memory;
  }

  void startBlock(Block next) {
    builder = builder.at(next, builder.origin());
    lastEffect = null;
    loads.clear();
  }

  void startInstruction(Instruction instruction) {
    builder = builder.at(builder.block(), new Origin(instruction.location(), ++order, 0));
  }

  Builder builder() {
    return builder;
  }

  InputException unsupported(String what) {
    return new InputException(
        builder.origin().location(), what + " is not supported on " + dataLayout.gpu().id());
  }

  /** The chain that a load must follow. */
  Value lastEffect() {
    return lastEffect == null ? builder().entry() : lastEffect;
  }

  /** The chain that anything but a load must follow. */
  Value chain() {
    return loads.isEmpty() ? lastEffect() : builder().after(loads);
  }

  void addLoad(Value chain) {
    loads.add(chain);
  }

  void addEffect(Value chain) {
    lastEffect = chain;
    loads.clear();
  }

  /** Records an instruction's value, or the members of its struct. */
  void define(IrValue source, Value... members) {
    values.put(source, List.of(members));
  }

  Value member(IrValue struct, int index) {
    return requireNonNull(values.get(struct)).get(index);
  }

  Value value(IrValue source) {
    Builder b = builder();
    return switch (source) {
      case Instruction _, Parameter _ -> memory.plain(source, member(source, 0));
      case Constant.IntConstant integer -> b.constant(type(integer.type()), integer.value());
      case Constant.FloatConstant real -> b.constant(type(real.type()), real.bits());
      case Constant.Zero zero -> b.constant(type(zero.type()), 0);
      case Constant.Undef _, Constant.Poison _ -> b.undefined(type(source.type()));
      case Constant.Aggregate vector ->
          b.vector(vector.members().stream().map(this::value).toList());
      case GlobalVariable global -> address(b, global);
      case Constant.Expression _ -> throw unsupported("a constant expression in this place");
    };
  }

  private Value address(Builder b, GlobalVariable global) {
    ValueType type = type(global.type());
    int offset = placement.offset(global);
    return global.addressSpace() == AddressSpace.LOCAL
        ? b.constant(type, offset)
        : b.offset(
            b.launchValue(
                placement.isShared(global)
                    ? LaunchValue.VARIABLE_POINTER
                    : LaunchValue.CONSTANT_POINTER,
                type),
            offset);
  }

  ValueType type(IrType source) {
    return switch (source) {
      case IrType.IntType _, IrType.PointerType _ -> ValueType.integer(dataLayout.bits(source));
      // After BrainFloats, only its bits are moved.
      case IrType.FloatType real when real.isBrain() -> ValueType.integer(real.bits());
      case IrType.FloatType real -> ValueType.floating(real.bits());
      case IrType.VectorType vector when dataLayout.bits(vector) > MOST_VALUE_BITS ->
          throw new InputException(
              builder.origin().location(),
              vector + " has more than the limit of " + MOST_VALUE_BITS + " bits");
      case IrType.VectorType vector -> type(vector.element()).times(vector.length());
      default -> throw unsupported("a value of type " + source);
    };
  }
}
