package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Liberties;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.CastOpcode;
import dev.lowtide.term.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operations that only make a value of their operands. */
final class Computation {
  private static final String REDUCTION = "vector.reduce.";

  private final AnyLaunch launch;
  private final DataLayout layout;
  private final Liberties liberties;
  private final Consumer<Bits> requirement;

  /**
   * @param requirement hears of each truth without which the operation's behaviour is undefined
   */
  Computation(AnyLaunch launch, Liberties liberties, Consumer<Bits> requirement) {
    this.launch = launch;
    this.layout = launch.layout();
    this.liberties = liberties;
    this.requirement = requirement;
  }

  /**
   * @param sources the operands as IR writes them
   */
  List<ScalarTerm> apply(
      Operation operation,
      IrType type,
      List<? extends IrValue> sources,
      List<List<ScalarTerm>> operands) {
    Flags flags = operation.flags();
    return switch (operation) {
      case Operation.Freeze _ -> operands.getFirst().stream().map(ScalarTerm::frozen).toList();
      case Operation.ExtractElement _ ->
          List.of(ValueShapes.extract(operands.getFirst(), operands.getLast().getFirst()));
      case Operation.InsertElement _ ->
          ValueShapes.insert(
              operands.getFirst(), operands.get(1).getFirst(), operands.getLast().getFirst());
      case Operation.ShuffleVector shuffle ->
          ValueShapes.shuffle(operands.getFirst(), operands.getLast(), shuffle.mask());
      case Operation.ExtractValue extract ->
          ValueShapes.member(operands.getFirst(), sources.getFirst().type(), extract.indices());
      case Operation.InsertValue insert -> {
        List<ScalarTerm> whole = new ArrayList<>(operands.getFirst());
        Collections.copy(ValueShapes.member(whole, type, insert.indices()), operands.getLast());
        yield whole;
      }
      case Operation.Cast cast when cast.opcode() == CastOpcode.BITCAST ->
          ValueShapes.repack(operands.getFirst(), type.lanes());
      case Operation.Select _ when operands.getLast().isEmpty() -> List.of();
      case Operation.Select _ ->
          ValueShapes.lanewise(
              operands,
              x ->
                  passedOn(
                      flags,
                      type,
                      ScalarTerm.choose(x.get(0).bits(), x.get(1), x.get(2))
                          .poisonIf(x.get(0).isPoison())));
      case Operation.Call call ->
          intrinsic(call.intrinsic().substring("llvm.".length()), flags, type, sources, operands);
      default -> ValueShapes.lanewise(operands, x -> lane(operation, type.scalar(), sources, x));
    };
  }

  /** A value that a {@code select} or a {@code phi} with fast-math flags gives. */
  ScalarTerm passedOn(Flags flags, IrType type, ScalarTerm value) {
    boolean isPromised =
        flags.mask() != 0 && type.scalar() instanceof IrType.FloatType real && !real.isBrain();
    return isPromised ? floats(flags, type).promised(List.of(), value) : value;
  }

  FloatLane floats(Flags flags, IrType... types) {
    if (Stream.of(types).anyMatch(type -> type.scalar().equals(IrType.BFLOAT))) {
      throw NotProvable.noTerm("arithmetic on bfloat");
    }
    return new FloatLane(launch, liberties, flags);
  }

  private ScalarTerm lane(
      Operation operation, IrType type, List<? extends IrValue> sources, List<ScalarTerm> x) {
    Flags flags = operation.flags();
    IrType from = sources.getFirst().type().scalar();
    return switch (operation) {
      case Operation.IntBinary binary -> {
        requirement.accept(IntegerLane.isDefined(binary.opcode(), x.getFirst(), x.getLast()));
        yield IntegerLane.binary(binary.opcode(), flags, x);
      }
      case Operation.IntCompare compare -> IntegerLane.compare(compare.predicate(), flags, x);
      case Operation.FloatBinary binary -> floats(flags, from).binary(binary.opcode(), x);
      case Operation.FloatNegate _ -> passedOn(flags, type, FloatLane.negate(x.getFirst()));
      case Operation.FloatCompare compare -> floats(flags, from).compare(compare.predicate(), x);
      case Operation.Cast cast -> cast(cast, from, type, x.getFirst());
      case Operation.GetElementPtr address -> address(address, sources, x);
      default -> throw new IllegalArgumentException(operation + " is no computation");
    };
  }

  private ScalarTerm cast(Operation.Cast cast, IrType from, IrType to, ScalarTerm x) {
    int width = layout.bits(to);
    return switch (cast.opcode()) {
      case TRUNC, ZEXT, SEXT, PTRTOINT, INTTOPTR, BITCAST ->
          IntegerLane.resize(x, cast.opcode() == CastOpcode.SEXT, width, cast.flags());
      case ADDRSPACECAST -> {
        if (!AnyLaunch.isGlobal(from) || !AnyLaunch.isGlobal(to)) {
          throw NotProvable.noTerm("a cast from " + from + " to " + to);
        }
        yield x;
      }
      default -> floats(cast.flags(), from, to).convert(cast.opcode(), x, width);
    };
  }

  /** Of what {@code inbounds} promises it takes only that no narrow product wraps. */
  private ScalarTerm address(
      Operation.GetElementPtr address, List<? extends IrValue> sources, List<ScalarTerm> x) {
    ScalarTerm pointer = x.getFirst();
    IrType type = new IrType.ArrayType(address.sourceType(), 0);
    boolean isPromised =
        pointer.width() == Integer.SIZE
            && (address.flags().has(Flag.INBOUNDS) || address.flags().has(Flag.NUSW));
    Flags flags = isPromised ? Flags.of(Flag.NSW) : Flags.NONE;
    for (int at = 1; at < x.size(); at++) {
      Bits index = x.get(at).bits().resize(true, pointer.width());
      int field =
          type instanceof IrType.StructType
              ? ((Constant.IntConstant) sources.get(at)).value().intValue()
              : 0;
      ScalarTerm step =
          type instanceof IrType.StructType
              ? ScalarTerm.of(index.constant(layout.offset(type, field)))
              : IntegerLane.binary(
                  Operation.IntOpcode.MUL,
                  flags,
                  List.of(
                      ScalarTerm.of(index), ScalarTerm.of(index.constant(layout.stride(type)))));
      pointer = pointer.advance(step.bits()).poisonIf(step.isPoison().or(x.get(at).isPoison()));
      type = type.member(field);
    }
    return pointer;
  }

  private List<ScalarTerm> intrinsic(
      String name,
      Flags flags,
      IrType type,
      List<? extends IrValue> sources,
      List<List<ScalarTerm>> operands) {
    if (name.equals("expect")
        || name.equals("expect.with.probability")
        || name.equals("arithmetic.fence")) {
      return operands.getFirst();
    }
    if (name.endsWith(".with.overflow")) {
      return IntStream.range(0, 2)
          .mapToObj(
              member ->
                  ValueShapes.lanewise(
                      operands, x -> IntegerLane.withOverflow(name, x).get(member)))
          .flatMap(List::stream)
          .toList();
    }
    if (operands.isEmpty() || type.isAggregate() || type.equals(IrType.VOID)) {
      throw NotProvable.noTerm("llvm." + name);
    }
    IrType from = sources.getFirst().type().scalar();
    int width = layout.bits(type.scalar());
    if (name.startsWith(REDUCTION) && from instanceof IrType.IntType) {
      return List.of(
          operands.getFirst().stream()
              .reduce((x, y) -> reduced(name.substring(REDUCTION.length()), List.of(x, y)))
              .orElseThrow());
    }
    return ValueShapes.lanewise(
        operands,
        x -> {
          ScalarTerm result =
              from instanceof IrType.FloatType || name.equals("convert.from.fp16")
                  ? floats(flags, from, type).intrinsic(name, x, width)
                  : IntegerLane.intrinsic(name, x, width);
          if (result == null) {
            throw NotProvable.noTerm("llvm." + name);
          }
          return result;
        });
  }

  private static ScalarTerm reduced(String name, List<ScalarTerm> pair) {
    ScalarTerm extreme = IntegerLane.intrinsic(name, pair, pair.getFirst().width());
    return extreme != null
        ? extreme
        : IntegerLane.binary(
            Operation.IntOpcode.valueOf(name.toUpperCase(Locale.ROOT)), Flags.NONE, pair);
  }
}
