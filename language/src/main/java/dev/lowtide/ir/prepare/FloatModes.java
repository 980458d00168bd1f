package dev.lowtide.ir.prepare;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IntrinsicSignatures;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.ModeRegister;
import dev.lowtide.ir.Operation;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Makes the {@link ModeRegister} a variable of the kernel. Each constrained operation that rounds
 * gets the direction as an operand, so the hardware's mode changes only around such an operation,
 * and all other code can count on rounding to nearest.
 */
final class FloatModes {
  private static final Set<String> ROUNDED =
      Set.of(
          "fadd",
          "fsub",
          "fmul",
          "fdiv",
          "fma",
          "fmuladd",
          "sqrt",
          "ldexp",
          "fptrunc",
          "sitofp",
          "uitofp",
          "rint",
          "nearbyint",
          "lrint",
          "llrint");

  /** The bits of the mode for each number that {@code llvm.set.rounding} takes; -1 for none. */
  private static final List<Integer> MODES =
      List.of(15, 0, 5, 10, -1, -1, -1, -1, 4, 8, 12, 1, 9, 13, 2, 6, 14, 3, 7, 11);

  private final Rewriter out;
  private final IrValue variable;

  private FloatModes(Rewriter out, IrValue variable) {
    this.out = out;
    this.variable = variable;
  }

  static void expand(IrFunction function, Gpu gpu) {
    Predicate<Instruction> usesMode = call -> ModeRegister.isUsedBy(IrBuilder.intrinsicOf(call));
    if (gpu == Gpu.SI && Rewriter.finds(function, usesMode)) {
      IrValue variable = Rewriter.variable(function, number(ModeRegister.initial(function)));
      Rewriter.expand(
          function,
          call -> ROUNDED.contains(strictName(call)),
          (out, call) -> new FloatModes(out, variable).rounded(call));
      Rewriter.expand(
          function, usesMode, (out, call) -> new FloatModes(out, variable).access(call));
    }
  }

  private static String strictName(Instruction call) {
    String name = IrBuilder.intrinsicOf(call);
    return name.startsWith(PlainIntrinsics.CONSTRAINED)
        ? name.substring(PlainIntrinsics.CONSTRAINED.length())
        : "";
  }

  private IrValue rounded(Instruction call) {
    IrType type = call.type().scalar();
    IrType real = type instanceof IrType.FloatType ? type : call.operand(0).type().scalar();
    if (real.equals(IrType.BFLOAT)) {
      throw new InputException(call.location(), "rounding modes are not supported on bfloat");
    }
    IrValue direction = field(mode(), real.equals(IrType.FLOAT) ? 0 : 2, 3);
    IrValue directed =
        out.lanewise(
            call,
            operands ->
                out.call(
                    IntrinsicSignatures.INTERNAL + "directed." + strictName(call),
                    type,
                    Stream.concat(operands.stream(), Stream.of(direction))
                        .toArray(IrValue[]::new)));
    return out.select(
        out.compare(Operation.IntPredicate.EQ, direction, number(0)),
        out.add(call.copy()),
        directed);
  }

  private IrValue access(Instruction call) {
    return switch (IrBuilder.intrinsicOf(call)) {
      case "llvm.get.fpmode" -> mode();
      // The high half has the exceptions that were raised, and our code records none.
      case "llvm.get.fpenv" -> out.resize(false, mode(), IrType.I64);
      case "llvm.set.fpenv" -> write(ModeRegister.ALL, given(call));
      case "llvm.get.rounding" ->
          out.lookUp(
              field(mode(), 0, ModeRegister.ROUNDING), ModeRegister.ROUNDING + 1, MODES::indexOf);
      case "llvm.set.rounding" ->
          write(ModeRegister.ROUNDING, out.lookUp(given(call), MODES.size(), MODES::get));
      case "llvm.amdgcn.s.getreg" -> {
        ModeRegister.Field field = ModeRegister.field(call);
        yield field(mode(), field.start(), field.mask() >>> field.start());
      }
      default -> {
        ModeRegister.Field field = ModeRegister.field(call);
        yield write(field.mask(), out.binary(Operation.IntOpcode.SHL, given(call), field.start()));
      }
    };
  }

  /** The dword that a call writes from. */
  private IrValue given(Instruction call) {
    IrValue own = out.resize(false, call.operands().getLast(), IrType.I32);
    return ModeRegister.takesFirstLane(call)
        ? out.call("llvm.amdgcn.readfirstlane", IrType.I32, own)
        : own;
  }

  private IrValue mode() {
    return out.load(IrType.I32, variable, MemoryAccess.plain(0));
  }

  private IrValue write(int mask, IrValue bits) {
    IrValue merged =
        out.binary(Operation.IntOpcode.OR, field(mode(), 0, ~mask), field(bits, 0, mask));
    return out.store(merged, variable, MemoryAccess.plain(0));
  }

  private IrValue field(IrValue bits, int start, int mask) {
    return out.binary(
        Operation.IntOpcode.AND, out.binary(Operation.IntOpcode.LSHR, bits, start), mask);
  }

  private static Constant number(int value) {
    return Constant.of(IrType.I32, value);
  }
}
