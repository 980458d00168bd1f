package dev.lowtide.reference;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.Alloca;
import dev.lowtide.ir.Operation.AtomicRmw;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.Cast;
import dev.lowtide.ir.Operation.CastOpcode;
import dev.lowtide.ir.Operation.CompareExchange;
import dev.lowtide.ir.Operation.ExtractElement;
import dev.lowtide.ir.Operation.ExtractValue;
import dev.lowtide.ir.Operation.Fence;
import dev.lowtide.ir.Operation.FloatBinary;
import dev.lowtide.ir.Operation.FloatCompare;
import dev.lowtide.ir.Operation.FloatNegate;
import dev.lowtide.ir.Operation.FloatOpcode;
import dev.lowtide.ir.Operation.Freeze;
import dev.lowtide.ir.Operation.GetElementPtr;
import dev.lowtide.ir.Operation.InsertElement;
import dev.lowtide.ir.Operation.InsertValue;
import dev.lowtide.ir.Operation.IntBinary;
import dev.lowtide.ir.Operation.IntCompare;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Phi;
import dev.lowtide.ir.Operation.Range;
import dev.lowtide.ir.Operation.Select;
import dev.lowtide.ir.Operation.ShuffleVector;
import dev.lowtide.ir.Operation.Store;
import dev.lowtide.ir.Operation.Terminator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Translates the operations that stay within a block. A value is a list of scalars, so picking
 * lanes and members at constant indices takes no step at all.
 */
final class Operations {
  private Operations() {}

  static List<Scalar> translate(Assembler a, List<List<Scalar>> operands) {
    Instruction source = a.source();
    List<Scalar> ofBuffer = BufferOperations.translate(a, operands);
    if (ofBuffer != null) {
      return ofBuffer;
    }
    Flags flags = source.operation().flags();
    return switch (source.operation()) {
      case IntBinary binary ->
          Assembler.lanewise(operands, x -> a.binary(binary.opcode(), flags, x.get(0), x.get(1)));
      case IntCompare compare ->
          Assembler.lanewise(
              operands, x -> a.compare(compare.predicate(), flags, x.get(0), x.get(1)));
      case FloatBinary binary ->
          Assembler.lanewise(
              operands, x -> a.real(function(binary.opcode()), flags, x.get(0), x.get(1)));
      case FloatNegate _ ->
          Assembler.lanewise(operands, x -> a.real(FloatFunction.NEGATE, flags, x.get(0)));
      case FloatCompare compare ->
          Assembler.lanewise(
              operands, x -> a.compareReals(compare.predicate(), flags, x.get(0), x.get(1)));
      case Cast cast when cast.opcode() == CastOpcode.BITCAST ->
          a.repack(operands.getFirst(), source.type().lanes());
      case Cast cast -> Assembler.lanewise(operands, x -> cast(a, cast.opcode(), flags, x.get(0)));
      case Select _ when operands.get(1).isEmpty() -> List.of();
      case Select _ ->
          a.passOn(Assembler.lanewise(operands, x -> a.select(x.get(0), x.get(1), x.get(2))));
      case Freeze _ -> operands.getFirst().stream().map(scalar -> freeze(a, scalar)).toList();
      case ExtractElement _ -> List.of(extract(a, operands.get(0), operands.get(1).getFirst()));
      case InsertElement _ ->
          insert(a, operands.get(0), operands.get(1).getFirst(), operands.get(2).getFirst());
      case ShuffleVector shuffle -> shuffle(a, operands.get(0), operands.get(1), shuffle.mask());
      case ExtractValue extract ->
          Shapes.member(operands.getFirst(), source.operand(0).type(), extract.indices());
      case InsertValue insert -> {
        List<Scalar> result = new ArrayList<>(operands.getFirst());
        Collections.copy(Shapes.member(result, source.type(), insert.indices()), operands.get(1));
        yield result;
      }
      case GetElementPtr address ->
          Assembler.lanewise(operands, x -> MemoryOperations.address(a, address, x));
      case Alloca _, Load _, Store _, AtomicRmw _, CompareExchange _ ->
          MemoryOperations.translate(a, operands);
      case Fence _ -> List.of();
      case Call call -> a.within(call.ranges(), Intrinsics.translate(a, call, operands));
      case Phi _, Terminator _ -> throw new IllegalArgumentException("control flow: " + source);
    };
  }

  static FloatFunction function(FloatOpcode opcode) {
    return switch (opcode) {
      case FADD -> FloatFunction.ADD;
      case FSUB -> FloatFunction.SUBTRACT;
      case FMUL -> FloatFunction.MULTIPLY;
      case FDIV -> FloatFunction.DIVIDE;
      case FREM -> FloatFunction.REMAINDER;
    };
  }

  static Scalar cast(Assembler a, CastOpcode opcode, Flags flags, Scalar operand) {
    int bits = a.resultBits();
    return switch (opcode) {
      case TRUNC, ZEXT, PTRTOINT, INTTOPTR, BITCAST -> a.resize(operand, bits, false, flags);
      case SEXT -> a.resize(operand, bits, true);
      case FPTRUNC, FPEXT -> a.real(FloatFunction.CONVERT, flags, bits, List.of(operand));
      case FPTOUI, FPTOSI -> a.toInteger(operand, bits, opcode == CastOpcode.FPTOSI, false);
      case UITOFP, SITOFP -> a.toReal(operand, bits, opcode == CastOpcode.SITOFP, flags);
      case ADDRSPACECAST -> {
        // No two objects share an address, so only the null pointer changes.
        Scalar from = a.constant(operand.bits(), nullPointer(a.source().operand(0).type()));
        Scalar to = a.constant(bits, nullPointer(a.source().type()));
        Scalar moved = a.resize(operand, bits, false);
        long high = a.highAddressBits(a.source().operand(0).type());
        if (high != 0 && bits == Long.SIZE) {
          // LLVM folds the cast of a null pointer, but its code for the cast does not test for one.
          moved = a.binary(Operation.IntOpcode.OR, moved, a.constant(bits, high));
          to = a.either(to, moved);
        }
        yield a.select(a.compare(Operation.IntPredicate.EQ, operand, from), to, moved);
      }
    };
  }

  private static long nullPointer(IrType type) {
    int space = ((PointerType) type.scalar()).addressSpace();
    return space == AddressSpace.LOCAL
            || space == AddressSpace.PRIVATE
            || space == AddressSpace.REGION
        ? -1
        : 0;
  }

  static Scalar freeze(Assembler a, Scalar operand) {
    Scalar result = a.fresh(operand.bits());
    for (int i = 0; i < result.words(); i++) {
      a.emit(new ValueSteps.Settle(result.slot() + i, operand.slot() + i));
    }
    return result;
  }

  private static Scalar extract(Assembler a, List<Scalar> vector, Scalar index) {
    int known = constantIndex(a, vector);
    if (known >= 0) {
      return vector.get(known);
    }
    Scalar wide = widen(a, index);
    Scalar result = a.poison(a.resultBits());
    for (int lane = 0; lane < vector.size(); lane++) {
      result =
          a.select(
              a.compare(Operation.IntPredicate.EQ, wide, a.constant(wide.bits(), lane)),
              vector.get(lane),
              result);
    }
    return result;
  }

  private static List<Scalar> insert(
      Assembler a, List<Scalar> vector, Scalar element, Scalar index) {
    List<Scalar> result = new ArrayList<>(vector);
    int known = constantIndex(a, vector);
    if (known >= 0) {
      result.set(known, element);
      return result;
    }
    Scalar wide = widen(a, index);
    Range lanes = new Range(BigInteger.ZERO, BigInteger.valueOf(vector.size()));
    Scalar checked = a.within(List.of(lanes), List.of(wide)).getFirst();
    for (int lane = 0; lane < vector.size(); lane++) {
      Scalar chosen = a.compare(Operation.IntPredicate.EQ, checked, a.constant(wide.bits(), lane));
      result.set(lane, a.select(chosen, element, vector.get(lane)));
    }
    return result;
  }

  /** An index that is wide enough to be compared with the number of any lane. */
  private static Scalar widen(Assembler a, Scalar index) {
    Scalar wide = a.resize(index, Math.max(32, index.bits()), false);
    Scalar isSafe = a.fresh(1);
    int lanes = a.source().operand(0).type().lanes();
    // Bits of undef may be those that take it past the last lane, which gives poison.
    a.emit(
        item -> {
          boolean mayOverrun =
              item.doubt(wide.slot()) instanceof Doubt.OpenBits open
                  && open.reason() == Latitude.UNDEF
                  && Long.compareUnsigned(item.bits(wide.slot()) | open.mask(), lanes) >= 0;
          item.set(isSafe.slot(), mayOverrun ? 0 : 1);
        });
    return a.select(isSafe, wide, a.poison(wide.bits()));
  }

  /** The lane that the instruction's last operand names, or -1 if it is no such constant. */
  private static int constantIndex(Assembler a, List<Scalar> vector) {
    return a.source().operands().getLast() instanceof IntConstant index
            && index.value().compareTo(BigInteger.valueOf(vector.size())) < 0
        ? index.value().intValue()
        : -1;
  }

  private static List<Scalar> shuffle(
      Assembler a, List<Scalar> first, List<Scalar> second, List<Integer> mask) {
    List<Scalar> result = new ArrayList<>();
    for (int lane : mask) {
      result.add(
          lane < 0
              ? a.poison(a.resultBits())
              : lane < first.size() ? first.get(lane) : second.get(lane - first.size()));
    }
    return result;
  }
}
