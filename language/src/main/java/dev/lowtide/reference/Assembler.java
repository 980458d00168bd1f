package dev.lowtide.reference;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.DenormalMode;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.FloatType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.FloatPredicate;
import dev.lowtide.ir.Operation.IntOpcode;
import dev.lowtide.ir.Operation.Range;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Emits the steps of one instruction, a scalar at a time. Each method gives the result. */
final class Assembler {
  private final TranslatedKernel translation;
  private final Registers registers;
  private final DataLayout layout;

  private final Instruction source;
  private final List<Step> steps;

  Assembler(TranslatedKernel translation, Instruction source, List<Step> steps) {
    this.translation = translation;
    this.registers = translation.registers();
    this.layout = translation.layout();

    this.source = source;
    this.steps = steps;
  }

  /** An assembler for the same instruction that emits into another list. */
  Assembler into(List<Step> otherSteps) {
    return new Assembler(translation, source, otherSteps);
  }

  /** The same for an instruction that stands for a part of this one. Its result counts as used. */
  Assembler into(List<Step> otherSteps, Operation part, IrType type, List<IrValue> operands) {
    Instruction standIn =
        new Instruction(part, type, operands, List.of(), "", source.location()).copyAt(source);
    translation.noteUse(standIn);
    return new Assembler(translation, standIn, otherSteps);
  }

  /**
   * An assembler for a step on one type of float, where the instruction's own types do not tell.
   */
  Assembler onType(IrType type) {
    return into(steps, new Operation.Freeze(), type, List.of());
  }

  Instruction source() {
    return source;
  }

  DataLayout layout() {
    return layout;
  }

  String nameOfPrivate(String name) {
    return translation.nameOfPrivate(name);
  }

  /** What a pointer's address has above its own bits. */
  long highAddressBits(IrType pointer) {
    return pointer.scalar().equals(new IrType.PointerType(AddressSpace.CONSTANT_32_BIT))
        ? (long) translation.kernelFunction().highAddressBits() << Integer.SIZE
        : 0;
  }

  /** The width of a lane of the instruction's result. */
  int resultBits() {
    return layout.bits(source.type().scalar());
  }

  InputException unsupported(String what) {
    return new InputException(source.location(), "unsupported: " + what);
  }

  /** Refuses the instruction, which is a call of an intrinsic, on any other target. */
  void requireSi() {
    if (layout.gpu() != Gpu.SI) {
      throw unsupported(
          "the intrinsic " + IrBuilder.intrinsicOf(source) + " on " + layout.gpu().id());
    }
  }

  void emit(Step step) {
    steps.add(step);
  }

  Scalar fresh(int bits) {
    return registers.fresh(bits);
  }

  Scalar constant(int bits, long value) {
    return registers.constant(bits, BigInteger.valueOf(value), null);
  }

  Scalar poison(int bits) {
    return registers.constant(bits, BigInteger.ZERO, new Doubt.Poisoned(source));
  }

  /** Applies {@code lane} to each lane of the operands; a scalar operand serves every lane. */
  static List<Scalar> lanewise(List<List<Scalar>> operands, Function<List<Scalar>, Scalar> lane) {
    int lanes = 1;
    for (List<Scalar> operand : operands) {
      lanes = Math.max(lanes, operand.size());
    }
    List<Scalar> result = new ArrayList<>(lanes);
    for (int i = 0; i < lanes; i++) {
      List<Scalar> scalars = new ArrayList<>(operands.size());
      for (List<Scalar> operand : operands) {
        scalars.add(operand.get(operand.size() == 1 ? 0 : i));
      }
      result.add(lane.apply(scalars));
    }
    return result;
  }

  Scalar integer(Calculation.Rule rule, int bits, List<Scalar> operands) {
    Scalar result = fresh(bits);
    emit(new Calculation.General(source, rule, result, operands));
    return result;
  }

  /** As {@link #integer}, with a quicker way to the same value for narrow, exact operands. */
  Scalar integer(Calculation.Rule rule, QuickIntegers.Formula quick, List<Scalar> operands) {
    Scalar result = fresh(operands.getFirst().bits());
    Step general = new Calculation.General(source, rule, result, operands);
    int second = operands.get(operands.size() / 2).slot();
    emit(
        result.isNarrow()
            ? new QuickIntegers.Total(
                quick,
                result,
                operands.getFirst().slot(),
                second,
                operands.getLast().slot(),
                general)
            : general);
    return result;
  }

  Scalar binary(IntOpcode opcode, Scalar left, Scalar right) {
    return binary(opcode, Flags.NONE, left, right);
  }

  Scalar binary(IntOpcode opcode, Flags flags, Scalar left, Scalar right) {
    Scalar result = fresh(left.bits());
    Step general =
        new Calculation.General(
            source, IntegerRules.binary(opcode, flags), result, List.of(left, right));
    emit(QuickIntegers.Binary.of(opcode, flags, result, left, right, general));
    return result;
  }

  Scalar compare(Operation.IntPredicate predicate, Scalar left, Scalar right) {
    return compare(predicate, Flags.NONE, left, right);
  }

  Scalar compare(Operation.IntPredicate predicate, Flags flags, Scalar left, Scalar right) {
    Scalar result = fresh(1);
    Step general =
        new Calculation.General(
            source, IntegerRules.compare(predicate, flags), result, List.of(left, right));
    emit(
        left.isNarrow()
            ? new QuickIntegers.Compare(
                predicate,
                flags.has(Flag.SAMESIGN),
                left.bits(),
                result.slot(),
                left.slot(),
                right.slot(),
                general)
            : general);
    return result;
  }

  /** The operand for which {@code predicate} holds against the other: a minimum or a maximum. */
  Scalar extreme(Operation.IntPredicate predicate, Scalar left, Scalar right) {
    return select(compare(predicate, left, right), left, right);
  }

  Scalar resize(Scalar operand, int bits, boolean signed) {
    return resize(operand, bits, signed, Flags.NONE);
  }

  Scalar resize(Scalar operand, int bits, boolean signed, Flags flags) {
    if (operand.bits() == bits) {
      return operand;
    }
    Scalar result = fresh(bits);
    Step general =
        new Calculation.General(
            source, IntegerRules.resize(signed, flags), result, List.of(operand));
    emit(
        operand.isNarrow() && result.isNarrow()
            ? new QuickIntegers.Resize(signed, flags, result, operand, general)
            : general);
    return result;
  }

  /** The value, or poison in the lanes that are outside all of {@code ranges}, if there are any. */
  List<Scalar> within(List<Range> ranges, List<Scalar> value) {
    if (ranges.isEmpty()) {
      return value;
    }
    List<Scalar> checked = new ArrayList<>();
    for (Scalar lane : value) {
      Scalar result = fresh(lane.bits());
      Step general =
          new Calculation.General(source, IntegerRules.within(ranges), result, List.of(lane));
      Range first = ranges.getFirst();
      emit(
          lane.isNarrow()
              ? new QuickIntegers.Within(
                  first.low().longValue(), first.high().longValue(), result, lane.slot(), general)
              : general);
      checked.add(result);
    }
    return checked;
  }

  /** The first of two right answers. Every other one of the {@link Samples} takes the second. */
  Scalar either(Scalar first, Scalar second) {
    Scalar result = fresh(first.bits());
    emit(
        item -> {
          long value = item.bits(first.slot());
          Doubt doubt = Doubt.mix(item.doubt(first), item.doubt(second));
          var choice =
              new Doubt.OpenBits(Latitude.ANSWER).withMask(value ^ item.bits(second.slot()));
          if (choice != null) {
            item.dispatch().noteFloatLatitude();
          }
          long chosen = item.dispatch().sample() % 2 == 0 ? value : item.bits(second.slot());
          item.set(result.slot(), chosen, doubt == null ? choice : doubt);
        });
    return result;
  }

  Scalar select(Scalar condition, Scalar ifTrue, Scalar ifFalse) {
    Scalar result = fresh(ifTrue.bits());
    for (int i = 0; i < result.words(); i++) {
      emit(
          new ValueSteps.Choose(
              result.slot() + i, condition.slot(), ifTrue.slot() + i, ifFalse.slot() + i));
    }
    return result;
  }

  /** The same bits as {@code lanes} scalars of another width, the first lane lowest. */
  List<Scalar> repack(List<Scalar> value, int lanes) {
    if (value.size() == lanes) {
      return value;
    }
    int from = value.getFirst().bits();
    int to = from * value.size() / lanes;
    List<Scalar> result = new ArrayList<>();
    int position = 0;
    for (int lane = 0; lane < lanes; lane++) {
      result.add(fresh(to));
      for (int i = 0; i < result.getLast().words(); i++) {
        Scalar word = result.getLast().word(i);
        List<ValueSteps.Piece> pieces = new ArrayList<>();
        int filled = 0;
        while (filled < word.bits()) {
          Scalar supplier = value.get(position / from).word(position % from / 64);
          int skipped = position % from % 64;
          int bits = Math.min(word.bits() - filled, supplier.bits() - skipped);
          pieces.add(new ValueSteps.Piece(supplier.slot(), skipped, filled, bits));
          filled += bits;
          position += bits;
        }
        emit(new ValueSteps.Assemble(word.slot(), pieces));
      }
    }
    return result;
  }

  Scalar real(FloatFunction formula, Flags flags, Scalar... operands) {
    return real(formula, flags, operands[0].bits(), List.of(operands));
  }

  Scalar real(FloatFunction formula, Flags flags, int bits, List<Scalar> operands) {
    Scalar result = fresh(bits);
    boolean computes = formula.kind() != FloatFunction.Kind.SIGN;
    boolean alwaysFlushes = bits == 32 && formula.isRoughInstruction();
    FloatRegister[] inputs = new FloatRegister[3];
    for (int i = 0; i < inputs.length; i++) {
      Scalar operand = operands.get(i < operands.size() ? i : 0);
      inputs[i] = alwaysFlushes ? flushed(operand) : computes ? input(operand) : unflushed(operand);
    }
    FloatRegister output =
        new FloatRegister(
            result.slot(),
            format(bits),
            alwaysFlushes || (computes && mode(result).flushesResults()));
    var step =
        new FloatStep(
            source, formula, flags, operands.size(), output, inputs[0], inputs[1], inputs[2]);
    emit(step);
    Redirection redirection =
        translation.setsMode() && !source.isTerminator() ? Redirection.of(step, operands) : null;
    if (redirection != null) {
      emit(redirection);
    }
    return result;
  }

  Scalar compareReals(FloatPredicate predicate, Flags flags, Scalar left, Scalar right) {
    Scalar result = fresh(1);
    emit(
        new FloatQueries.Compare(
            source,
            FloatQueries.relations(predicate),
            flags,
            result.slot(),
            input(left),
            input(right)));
    return result;
  }

  Scalar classify(Scalar operand, Scalar classes) {
    Scalar result = fresh(1);
    emit(new FloatQueries.Classify(result.slot(), unflushed(operand), classes.slot()));
    return result;
  }

  Scalar toInteger(Scalar operand, int bits, boolean signed, boolean saturates) {
    Scalar result = fresh(bits);
    emit(new FloatQueries.ToInteger(source, signed, saturates, result, unflushed(operand)));
    return result;
  }

  Scalar toReal(Scalar operand, int bits, boolean signed, Flags flags) {
    Scalar result = fresh(bits);
    var step =
        new FloatQueries.FromInteger(
            source, signed, flags.has(Flag.NNEG), unflushed(result), operand);
    emit(step);
    if (translation.setsMode()) {
      emit(Redirection.of(step));
    }
    return result;
  }

  /** Applies the fast-math flags of an instruction that only passes its value on. */
  List<Scalar> passOn(List<Scalar> value) {
    Flags flags = source.operation().flags();
    boolean matters = flags.has(Flag.NNAN) || flags.has(Flag.NINF) || flags.has(Flag.NSZ);
    if (!matters || !(source.type().scalar() instanceof FloatType)) {
      return value;
    }
    return lanewise(List.of(value), lane -> real(FloatFunction.KEEP, flags, lane.getFirst()));
  }

  private FloatRegister input(Scalar scalar) {
    return new FloatRegister(scalar.slot(), format(scalar.bits()), mode(scalar).flushesInputs());
  }

  private FloatRegister flushed(Scalar scalar) {
    return new FloatRegister(scalar.slot(), format(scalar.bits()), true);
  }

  private FloatRegister unflushed(Scalar scalar) {
    return new FloatRegister(scalar.slot(), format(scalar.bits()), false);
  }

  private DenormalMode mode(Scalar scalar) {
    return translation
        .kernelFunction()
        .denormalMode(
            new FloatType(scalar.bits(), format(scalar.bits()) == FloatFormat.BRAIN), layout.gpu());
  }

  /** No instruction has both kinds of 16-bit float, so its types tell which one a scalar is. */
  private FloatFormat format(int bits) {
    boolean isBrain =
        bits == 16
            && Stream.concat(Stream.of(source), source.operands().stream())
                .anyMatch(value -> value.type().scalar().equals(IrType.BFLOAT));
    return isBrain ? FloatFormat.BRAIN : FloatFormat.of(bits);
  }
}
