package dev.lowtide.ir.prepare;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IntrinsicSignatures;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the intrinsics that only spell something else in the way that the later passes know. */
final class PlainIntrinsics {
  static final String CONSTRAINED = "llvm.experimental.constrained.";

  private static final Set<String> NAMES =
      Set.of(
          "llvm.expect",
          "llvm.expect.with.probability",
          "llvm.ssa.copy",
          "llvm.arithmetic.fence",
          "llvm.launder.invariant.group",
          "llvm.strip.invariant.group",
          "llvm.invariant.start",
          "llvm.stacksave",
          "llvm.is.constant",
          "llvm.objectsize",
          "llvm.ptrmask",
          "llvm.sdiv.fix",
          "llvm.allow.runtime.check",
          "llvm.allow.ubsan.check",
          "llvm.amdgcn.ps.live",
          "llvm.amdgcn.cvt.pknorm.i16",
          "llvm.amdgcn.cvt.pknorm.u16",
          "llvm.amdgcn.is.shared",
          "llvm.amdgcn.is.private",
          "llvm.udiv.fix",
          "llvm.sdiv.fix.sat",
          "llvm.udiv.fix.sat");

  private PlainIntrinsics() {}

  static void expand(IrFunction function, DataLayout layout) {
    Rewriter.expand(
        function,
        instruction -> {
          String name = IrBuilder.intrinsicOf(instruction);
          return NAMES.contains(name)
              || (name.startsWith(CONSTRAINED) && IntrinsicSignatures.contains(name));
        },
        (out, call) -> plain(out, call, layout));
  }

  private static IrValue plain(Rewriter out, Instruction call, DataLayout layout) {
    String name = IrBuilder.intrinsicOf(call);
    if (name.startsWith(CONSTRAINED)) {
      return twin(out, call, name.substring(CONSTRAINED.length()));
    }
    if (name.contains("div.fix")) {
      return out.lanewise(call, operands -> fixedQuotient(out, name, operands));
    }
    return switch (name) {
      // All of the stack has a fixed size, so there is nothing to save.
      case "llvm.invariant.start", "llvm.stacksave" -> new Constant.Zero(call.type());
      case "llvm.is.constant" ->
          Constant.of(
              call.operand(0) instanceof Constant.IntConstant
                  || call.operand(0) instanceof Constant.FloatConstant);
      // Our code has no helper lanes: each active one is a live pixel.
      case "llvm.allow.runtime.check", "llvm.allow.ubsan.check", "llvm.amdgcn.ps.live" ->
          Constant.of(true);
      case "llvm.objectsize" ->
          Constant.of(
              (IrType.IntType) call.type(), call.operand(1).equals(Constant.of(true)) ? 0 : -1);
      case "llvm.amdgcn.cvt.pknorm.i16", "llvm.amdgcn.cvt.pknorm.u16" -> {
        boolean signed = !name.endsWith("u16");
        Constant one = Constant.of(IrType.I32, signed ? 0x7fff : 0xffff);
        yield out.vector(
            call.operands().stream()
                .map(
                    real ->
                        out.resize(
                            false, FormatConversion.normalized(out, real, signed, one), IrType.I16))
                .toList());
      }
      case "llvm.amdgcn.is.shared" ->
          FlatPointers.isIn(out, call.operand(0), AddressSpace.LOCAL, layout);
      case "llvm.amdgcn.is.private" ->
          FlatPointers.isIn(out, call.operand(0), AddressSpace.PRIVATE, layout);
      case "llvm.ptrmask" -> masked(out, call.operand(0), call.operand(1), layout);
      default -> call.operand(0);
    };
  }

  /**
   * {@link FloatModes} has seen to the other directions of rounding, and neither GPU raises
   * exceptions.
   */
  private static IrValue twin(Rewriter out, Instruction strict, String name) {
    var call = (Operation.Call) strict.operation();
    String keyword = name.toUpperCase(Locale.ROOT);
    IrValue[] operands = strict.operands().toArray(IrValue[]::new);
    Operation operation =
        switch (name) {
          case "fadd", "fsub", "fmul", "fdiv", "frem" ->
              new Operation.FloatBinary(Operation.FloatOpcode.valueOf(keyword), call.flags());
          case "fptrunc", "fpext", "fptosi", "fptoui", "sitofp", "uitofp" ->
              new Operation.Cast(Operation.CastOpcode.valueOf(keyword), Flags.NONE);
          case "fcmp", "fcmps" -> new Operation.FloatCompare(predicate(strict, call), call.flags());
          default ->
              out.callOf(
                  call.callee().name().replace(CONSTRAINED, "llvm."),
                  call.flags(),
                  strict.type(),
                  operands);
        };
    return out.emit(operation, strict.type(), operands);
  }

  private static Operation.FloatPredicate predicate(Instruction strict, Operation.Call call) {
    String stated = call.metadata().isEmpty() ? "" : call.metadata().getFirst();
    return Stream.of(Operation.FloatPredicate.values())
        .filter(predicate -> predicate.name().equalsIgnoreCase(stated))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    strict.location(), "the comparison '" + stated + "' is not supported"));
  }

  /** Stepping back by the bits that are cleared keeps it plain which object the pointer is from. */
  private static IrValue masked(Rewriter out, IrValue pointer, IrValue mask, DataLayout layout) {
    IrType integer =
        pointer.type().withScalar(new IrType.IntType(layout.bits(pointer.type().scalar())));
    IrValue address = out.cast(Operation.CastOpcode.PTRTOINT, pointer, integer);
    IrValue kept = out.binary(Operation.IntOpcode.AND, address, out.resize(false, mask, integer));
    return out.offset(pointer, out.binary(Operation.IntOpcode.SUB, kept, address));
  }

  /**
   * (x << scale) / y, rounded down, in an integer that holds it. Whether that takes a loop depends
   * on the scale.
   */
  private static IrValue fixedQuotient(Rewriter out, String name, List<IrValue> operands) {
    boolean signed = name.startsWith("llvm.s");
    var type = (IrType.IntType) operands.getFirst().type();
    int scale = ((Constant.IntConstant) operands.get(2)).value().intValue();
    var wide = new IrType.IntType(type.bits() + scale + (signed ? 1 : 0));
    IrValue x =
        out.binary(
            Operation.IntOpcode.SHL,
            out.resize(signed, operands.get(0), wide),
            Constant.of(wide, scale));
    IrValue y = out.resize(signed, operands.get(1), wide);
    IrValue quotient =
        out.binary(signed ? Operation.IntOpcode.SDIV : Operation.IntOpcode.UDIV, x, y);
    if (signed) {
      IrValue inexact =
          out.compare(
              Operation.IntPredicate.NE, out.binary(Operation.IntOpcode.MUL, quotient, y), x);
      IrValue negative =
          out.compare(
              Operation.IntPredicate.SLT,
              out.binary(Operation.IntOpcode.XOR, x, y),
              Constant.of(wide, 0));
      quotient =
          out.binary(
              Operation.IntOpcode.SUB,
              quotient,
              out.resize(false, out.binary(Operation.IntOpcode.AND, inexact, negative), wide));
    }
    return narrow(out, quotient, type, signed, name.endsWith(".sat"));
  }

  /** Cuts a wider integer to a type, or if it saturates, takes the nearest value of that type. */
  static IrValue narrow(
      Rewriter out, IrValue value, IrType.IntType type, boolean signed, boolean saturates) {
    var wide = (IrType.IntType) value.type();
    BigInteger greatest =
        BigInteger.ONE.shiftLeft(type.bits() - (signed ? 1 : 0)).subtract(BigInteger.ONE);
    IrValue kept = value;
    if (saturates) {
      var below = signed ? Operation.IntPredicate.SLT : Operation.IntPredicate.ULT;
      kept = out.pick(below, kept, new Constant.IntConstant(wide, greatest));
    }
    if (saturates && signed) {
      var least = new Constant.IntConstant(wide, greatest.not());
      kept = out.pick(Operation.IntPredicate.SGT, kept, least);
    }
    return out.resize(signed, kept, type);
  }
}
