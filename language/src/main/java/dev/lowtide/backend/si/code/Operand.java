package dev.lowtide.backend.si.code;

import dev.lowtide.backend.common.AssemblyText;
import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Slice;
import dev.lowtide.backend.common.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an instruction reads or writes. */
public sealed interface Operand {
  /** The operand codes of the special scalar registers. */
  int VCC = 106;

  int M0 = 124;
  int EXEC = 126;

  /** Some dwords of a variable. */
  record Register(Variable variable, int offset, int size) implements Operand, Slice {
    public static Register of(Slice slice) {
      return new Register(slice.variable(), slice.offset(), slice.size());
    }

    public Bank bank() {
      return variable.bank();
    }

    public Register dword(int index) {
      return new Register(variable, offset + index, 1);
    }

    /** Written out, since a record's own is slow until the optimizing JIT has compiled it. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Register that
          && variable == that.variable
          && offset == that.offset
          && size == that.size;
    }

    @Override
    public int hashCode() {
      return 16 * variable.id() + offset;
    }
  }

  /** The bits of one dword, sign-extended, or of two. */
  record Immediate(long bits, int size) implements Operand {
    private static final List<Double> INLINE_FLOATS =
        List.of(0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0);

    public static Immediate of(long bits) {
      return new Immediate((int) bits, 1);
    }

    public boolean isInlineInteger() {
      return bits >= -16 && bits <= 64;
    }

    /** The bits as a float of their size. */
    public double asFloat() {
      return size == 1 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    /** The operand code that stands for these bits, or -1 if they need a literal. */
    public int inlineCode() {
      if (isInlineInteger()) {
        return (int) (bits >= 0 ? 128 + bits : 192 - bits);
      }
      int index = INLINE_FLOATS.indexOf(asFloat());
      return index < 0 ? -1 : 240 + index;
    }
  }

  /**
   * A half of the address of the kernel's constant tables or of the module's variables, which the
   * loader fills in.
   */
  record TableAddress(boolean ofVariables, boolean high) implements Operand {
    public String symbol(String kernel) {
      return ofVariables ? AssemblyText.VARIABLES : AssemblyText.constantsOf(kernel);
    }
  }

  /** A float source with modifiers: first the magnitude, then the negation. */
  record Modified(Operand plain, boolean absolute, boolean negated) implements Operand {}

  /** Where a branch goes. */
  record Label(MachineBlock block) implements Operand {}

  /** Any dword will do; for a buffer access, no address register. */
  record Undefined() implements Operand {}

  /** The operand without its modifiers. */
  default Operand plain() {
    return this;
  }

  default int size() {
    return plain() instanceof Register register
        ? register.size()
        : plain() instanceof Immediate immediate ? immediate.size() : 1;
  }

  default boolean isIn(Bank bank) {
    return plain() instanceof Register register && register.bank() == bank;
  }

  /** Whether it takes a dword after the instruction. */
  default boolean isLiteral() {
    return plain() instanceof TableAddress
        || (plain() instanceof Immediate immediate && immediate.inlineCode() < 0);
  }

  /** Another operand under this one's modifiers. */
  default Operand withPlain(Operand other) {
    return this instanceof Modified modified
        ? new Modified(other, modified.absolute(), modified.negated())
        : other;
  }
}
