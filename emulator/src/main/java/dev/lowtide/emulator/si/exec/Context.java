package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.isa.Type;
import dev.lowtide.emulator.si.isa.VectorOperation;
import java.util.Arrays;
import java.util.List;

/** An instruction that is being translated, and the way from its operands to expressions. */
record Context(MicrocodeBuilder builder, KernelHeader header, Instruction instruction, Site site) {
  /** 0 or 1. The scalars of the hardware keep their numbers. */
  static final Expression SCC = Expression.scalar(Wave.FIRST_FREE_SCALAR);

  static final Expression M0 = Expression.scalar(Location.M0);

  static RegisterFile file(KernelHeader header) {
    return new RegisterFile(SCC.number() + 1, header.vgprs());
  }

  Location source(int index) {
    return instruction.sources().get(index);
  }

  Location result() {
    return instruction.results().getFirst();
  }

  /** The first register of a location. */
  static Expression register(Location location) {
    return location.isVectorRegister()
        ? Expression.row(location.code() - Location.V0)
        : Expression.scalar(location.code());
  }

  static List<Expression> registers(Location location) {
    Expression[] registers = new Expression[location.dwords()];
    Arrays.setAll(registers, register(location)::next);
    return List.of(registers);
  }

  /** The register or the pair of a location. */
  static Expression whole(Location location) {
    Expression first = register(location);
    return location.dwords() == 2 ? Expression.join(first, first.next(1)) : first;
  }

  /** A source's 32 or 64 bits, with its modifiers applied. */
  Expression read(int index) {
    Location location = source(index);
    Expression value = plain(location);
    long sign = location.type() == Type.F16 ? 1 << 15 : value.sort().signBit();
    return Bits.withSign(value, sign, location.isAbsolute(), location.isNegated());
  }

  private Expression plain(Location location) {
    if (location.isScalarRegister() || location.isVectorRegister()) {
      return whole(location);
    }
    boolean isWide = location.dwords() == 2;
    Expression flag =
        switch (location.code()) {
          case Location.SCC -> SCC;
          case Location.VCCZ -> VectorOperation.VCC.eq(0).select(1, 0);
          case Location.EXECZ -> Wave.EXEC.eq(0).select(1, 0);
          default -> null;
        };
    if (flag != null) {
      return isWide ? flag.zeroExtend() : flag;
    }
    return isWide ? Expression.ofLong(wideConstant(location)) : Expression.of(constant(location));
  }

  private int constant(Location location) {
    if (location.code() == Location.LITERAL) {
      return instruction.literal();
    }
    return location.isInlineFloat()
        ? Float.floatToRawIntBits((float) location.inlineFloat())
        : location.inlineInteger();
  }

  private long wideConstant(Location location) {
    if (location.code() != Location.LITERAL) {
      return location.isInlineFloat()
          ? Double.doubleToRawLongBits(location.inlineFloat())
          : location.inlineInteger();
    }
    long literal = instruction.literal();
    return location.type() == Type.F64
        ? literal << 32
        : location.type() == Type.I64 ? literal : literal & 0xffffffffL;
  }

  /**
   * The number of the register that lies M0 places after {@code first}, or -1 if that is not among
   * those declared.
   */
  static int relative(Wave wave, Site site, int first, int dwords, int limit) {
    long number = first + (long) wave.scalars[Location.M0];
    if (number < 0 || number + dwords > limit) {
      beyond(wave, site, number, limit);
      return -1;
    }
    return (int) number;
  }

  static void beyond(Wave wave, Site site, long register, int limit) {
    wave.supervisor.wildRegister(
        wave, site, "m0 selects register " + register + ", but the kernel declares " + limit);
  }
}
