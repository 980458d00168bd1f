package dev.lowtide.backend.si.select;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Opcodes;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.Condition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Emits vector instructions with as many operands folded in as the hardware takes: any inline
 * constants, and one SGPR or literal. A literal needs the short encoding, so it must come first,
 * before a VGPR, with no modifiers and any mask in VCC.
 */
final class VectorEmitter {
  private final Emitter out;

  VectorEmitter(Emitter out) {
    this.out = out;
  }

  /** An instruction with a one-dword result. */
  Operand.Register emit(Opcode opcode, Operand... sources) {
    return emit(opcode, 1, sources);
  }

  Operand.Register emit(Opcode opcode, int size, Operand... sources) {
    Operand.Register result = out.variable(Bank.VECTOR, size);
    out.add(MachineInstruction.of(opcode, List.of(result), fold(opcode, List.of(sources), null)));
    return result;
  }

  /** {@code opcode x, y}, or {@code reversed y, x} if that fits the short encoding better. */
  Operand.Register either(Opcode opcode, Opcode reversed, Operand x, Operand y) {
    return prefersReverse(x, y) ? emit(reversed, y, x) : emit(opcode, x, y);
  }

  private static boolean prefersReverse(Operand x, Operand y) {
    return y.isLiteral() || (x.isIn(Bank.VECTOR) && !y.isIn(Bank.VECTOR));
  }

  /** An addition or subtraction: the result, and the carry out if it is {@code wanted}. */
  List<Operand.Register> withCarry(
      Opcode opcode,
      Opcode reversed,
      Operand x,
      Operand y,
      @Nullable Operand carryIn,
      boolean wanted) {
    boolean reverse = prefersReverse(x, y);
    Operand.Register result = out.variable(Bank.VECTOR, 1);
    List<Operand> sources = fold(opcode, reverse ? List.of(y, x) : List.of(x, y), carryIn);
    return List.of(result, withMaskResult(reverse ? reversed : opcode, result, sources, wanted));
  }

  Operand.Register compare(Condition code, Operand x, Operand y) {
    int bits = 32 * x.size();
    return prefersReverse(x, y)
        ? test(Opcodes.vectorCompare(code.swapped(), bits), y, x)
        : test(Opcodes.vectorCompare(code, bits), x, y);
  }

  /** An instruction whose only result is a lane mask. */
  Operand.Register test(Opcode opcode, Operand x, Operand y) {
    return withMaskResult(opcode, null, fold(opcode, List.of(x, y), null), true);
  }

  Operand.Register select(Operand mask, Operand ifTrue, Operand ifFalse) {
    Operand.Register result = out.variable(Bank.VECTOR, 1);
    out.add(
        MachineInstruction.of(
            Opcode.V_CNDMASK_B32,
            List.of(result),
            fold(Opcode.V_CNDMASK_B32, List.of(ifFalse, ifTrue), mask)));
    return result;
  }

  private Operand.Register withMaskResult(
      Opcode opcode, @Nullable Operand other, List<Operand> sources, boolean wanted) {
    boolean inVcc = !wanted || sources.getFirst().isLiteral();
    Operand.Register mask =
        inVcc ? out.kernel().pinned(Variable.Kind.FIXED, Bank.SCALAR, Operand.VCC, 2) : out.mask();
    out.add(
        MachineInstruction.of(
            opcode, other == null ? List.of(mask) : List.of(other, mask), sources));
    if (!inVcc || !wanted) {
      return mask;
    }
    // The next instruction may need VCC. If none does, the allocator drops this copy.
    Operand.Register kept = out.mask();
    out.add(MachineInstruction.copy(kept, mask));
    return kept;
  }

  private List<Operand> fold(Opcode opcode, List<Operand> sources, @Nullable Operand mask) {
    Operand scalar = mask == null ? null : out.inRegisters(mask, Bank.SCALAR);
    List<Operand> folded = new ArrayList<>(sources.size() + 1);
    boolean keepsLiteral =
        opcode.format().isShortVector()
            && mask == null
            && sources.getFirst().isLiteral()
            && sources.getFirst().size() == 1
            && sources.stream().noneMatch(Operand.Modified.class::isInstance);
    for (Operand source : sources) {
      Operand plain = source.plain();
      if (keepsLiteral) {
        plain = folded.isEmpty() ? plain : out.inRegisters(plain, Bank.VECTOR);
      } else if (plain.isLiteral() || plain.isIn(Bank.SCALAR)) {
        plain =
            out.inRegisters(
                plain, scalar == null || scalar.equals(plain) ? Bank.SCALAR : Bank.VECTOR);
        scalar = scalar == null ? plain : scalar;
      }
      folded.add(source.withPlain(plain));
    }
    if (mask != null) {
      folded.add(requireNonNull(scalar));
    }
    return folded;
  }
}
