package dev.lowtide.ir.prepare;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.CastOpcode;
import dev.lowtide.ir.Operation.IntOpcode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds out how an address depends on a loop's <em>counters</em>: the phis that gain the same on
 * every trip. An index that is narrower than an address must promise not to wrap, by {@code nsw} or
 * {@code nuw}. If it does wrap, the address is poison, and so may be anything.
 */
final class Inductions {
  private static final int DEEPEST = 8;
  private static final int MOST_TERMS = 8;

  /** A pointer that the loop does not change, plus some bytes. */
  record Address(IrValue base, LinearForm offset) {}

  /** How the bits of an integer are taken. */
  private enum Reading {
    MODULAR,
    SIGNED,
    UNSIGNED;

    boolean isKeptBy(Flags flags) {
      return this == MODULAR || flags.has(this == SIGNED ? Flag.NSW : Flag.NUW);
    }
  }

  private final Set<Instruction> inside;
  private final List<Instruction> phis;
  private final DataLayout layout;

  /** The phis are those of the loop's first block. */
  Inductions(Set<Instruction> inside, List<Instruction> phis, DataLayout layout) {
    this.inside = inside;
    this.phis = phis;
    this.layout = layout;
  }

  boolean changes(IrValue value) {
    return value instanceof Instruction instruction && inside.contains(instruction);
  }

  static IrValue startOf(IrValue counter) {
    return ((Instruction) counter).operand(0);
  }

  static IrValue gainOf(IrValue counter) {
    var sum = (Instruction) ((Instruction) counter).operand(1);
    return sum.operand(sum.operand(0).equals(counter) ? 1 : 0);
  }

  @Nullable Address address(IrValue pointer) {
    LinearForm offset = LinearForm.of(0);
    IrValue base = pointer;
    for (int depth = 0; changes(base); depth++) {
      var step = (Instruction) base;
      LinearForm more =
          depth < DEEPEST && step.operation() instanceof Operation.GetElementPtr element
              ? offsetOf(step, element.sourceType())
              : null;
      if (more == null) {
        return null;
      }
      offset = offset.plus(more);
      base = step.operand(0);
    }
    return offset.changes() ? new Address(base, offset) : null;
  }

  private @Nullable LinearForm offsetOf(Instruction element, IrType source) {
    LinearForm offset = LinearForm.of(0);
    IrType current = new IrType.ArrayType(source, 0);
    for (IrValue index : element.operands().subList(1, element.operands().size())) {
      if (current instanceof IrType.StructType struct) {
        int field = ((Constant.IntConstant) index).value().intValue();
        offset = offset.plus(LinearForm.of(layout.offset(struct, field)));
        current = struct.member(field);
        continue;
      }
      int excess = layout.bits(index.type()) - layout.bits(element.type());
      LinearForm steps =
          excess > 0 ? null : formOf(index, excess == 0 ? Reading.MODULAR : Reading.SIGNED, 0);
      if (steps == null) {
        return null;
      }
      offset = offset.plus(steps.times(LinearForm.of(layout.stride(current))));
      current = current.member(0);
    }
    return offset;
  }

  private @Nullable LinearForm formOf(IrValue value, Reading reading, int depth) {
    boolean isSigned = reading != Reading.UNSIGNED;
    if (value instanceof Constant.IntConstant known) {
      return LinearForm.of((isSigned ? known.signed() : known.value()).longValue());
    }
    if (!changes(value) || isCounter((Instruction) value, reading)) {
      return LinearForm.of(new LinearForm.Factor(value, isSigned, changes(value)));
    }
    var instruction = (Instruction) value;
    LinearForm form =
        depth == DEEPEST
            ? null
            : switch (instruction.operation()) {
              case Operation.Cast cast ->
                  extended(cast, instruction.operand(0), reading, depth + 1);
              case Operation.IntBinary binary -> combined(binary, instruction, reading, depth + 1);
              default -> null;
            };
    return form == null || form.terms().size() > MOST_TERMS ? null : form;
  }

  private boolean isCounter(Instruction value, Reading reading) {
    return phis.contains(value)
        && value.operand(1) instanceof Instruction sum
        && sum.operation() instanceof Operation.IntBinary(IntOpcode opcode, Flags flags)
        && opcode == IntOpcode.ADD
        && reading.isKeptBy(flags)
        && sum.operands().contains(value)
        && !changes(gainOf(value));
  }

  private @Nullable LinearForm extended(
      Operation.Cast cast, IrValue narrow, Reading reading, int depth) {
    boolean addsZeros = cast.opcode() == CastOpcode.ZEXT;
    boolean keepsSign =
        addsZeros
            ? cast.flags().has(Flag.NNEG)
            : cast.opcode() == CastOpcode.SEXT && reading != Reading.UNSIGNED;
    LinearForm form = keepsSign ? formOf(narrow, Reading.SIGNED, depth) : null;
    return form == null && addsZeros ? formOf(narrow, Reading.UNSIGNED, depth) : form;
  }

  private @Nullable LinearForm combined(
      Operation.IntBinary binary, Instruction instruction, Reading reading, int depth) {
    boolean isExact =
        binary.opcode() == IntOpcode.OR
            ? binary.flags().has(Flag.DISJOINT)
            : reading.isKeptBy(binary.flags());
    LinearForm x = isExact ? formOf(instruction.operand(0), reading, depth) : null;
    LinearForm y = x == null ? null : formOf(instruction.operand(1), reading, depth);
    if (x == null || y == null) {
      return null;
    }
    return switch (binary.opcode()) {
      case ADD, OR -> x.plus(y);
      case SUB -> x.plus(y.times(LinearForm.of(-1)));
      case MUL -> x.changes() && y.changes() ? null : x.times(y);
      case SHL ->
          instruction.operand(1) instanceof Constant.IntConstant
              ? x.times(LinearForm.of(1L << y.constant()))
              : null;
      default -> null;
    };
  }
}
