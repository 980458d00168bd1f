package dev.lowtide.backend.r600.code;

import dev.lowtide.backend.common.Slice;
import dev.lowtide.backend.common.Variable;
import java.util.List;
import java.util.function.UnaryOperator;

/** What an ALU instruction reads; a register, direct or indexed, is also what it writes. */
public sealed interface Input {
  /** One channel of a variable. */
  record Register(Variable variable, int offset) implements Input, Slice {
    @Override
    public int size() {
      return 1;
    }
  }

  /** Channel X of the GPR that lies AR.x after the given one. */
  record Indexed(int gpr) implements Input {}

  /** Bits that are inline or a literal. */
  record Constant(int bits) implements Input {
    /** The selector of an inline constant, or -1. */
    public int inlineSelector() {
      int index = List.of(0, 0x3f800000, 1, -1, 0x3f000000).indexOf(bits);
      return index < 0 ? -1 : 248 + index;
    }
  }

  /** A literal that the loader fills in with the address of the kernel's constant tables. */
  record Table() implements Input {}

  /** A dword of a constant buffer. */
  record Cached(int buffer, int index) implements Input {
    /** A clause locks two windows, each of two lines of 16 constants. */
    public static final int WINDOW_DWORDS = 128;

    public static final int LINES_IN_BUFFER = 256;

    /** The first line of its window, counting through the buffers. */
    public int window() {
      return LINES_IN_BUFFER * buffer + index / WINDOW_DWORDS * 2;
    }
  }

  /** A source with a selector of its own. */
  enum Special implements Input {
    /** The head of the LDS queue, which reading removes. */
    OQAP(221),
    HW_WAVE_ID(231),
    SE_ID(233);

    private final int selector;

    Special(int selector) {
      this.selector = selector;
    }

    public int selector() {
      return selector;
    }
  }

  /** A float source with modifiers: first the magnitude, then the negation. */
  record Modified(Input plain, boolean absolute, boolean negated) implements Input {}

  /** The input without its modifiers. */
  default Input plain() {
    return this;
  }

  default boolean isLiteral() {
    return plain() instanceof Table
        || (plain() instanceof Constant constant && constant.inlineSelector() < 0);
  }

  /** The input with its register, if it has one, changed. */
  default Input map(UnaryOperator<Register> change) {
    return switch (this) {
      case Register register -> change.apply(register);
      case Modified(Input plain, boolean absolute, boolean negated) ->
          new Modified(plain.map(change), absolute, negated);
      default -> this;
    };
  }
}
