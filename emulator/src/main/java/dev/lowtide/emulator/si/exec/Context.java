package dev.lowtide.emulator.si.exec;

import com.oracle.truffle.api.CompilerDirectives;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.RoutineBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.isa.Type;
import java.util.Arrays;
import java.util.List;

/** An instruction that is being translated, and the way from its operands to the engine's. */
record Context(RoutineBuilder builder, KernelHeader header, Instruction instruction, Site site) {
  /** The scalars below this one keep the hardware's numbers. */
  static final Operand SCC = Operand.scalar(Wave.FIRST_FREE_SCALAR);

  static final Operand M0 = Operand.scalar(Location.M0);
  static final Pair VCC = Pair.scalars(Location.VCC);

  /** The uniform part of a memory instruction's address. */
  static final Pair BASE = Pair.scalars(Wave.FIRST_FREE_SCALAR + 2);

  private static final Operand VCCZ = Operand.scalar(Wave.FIRST_FREE_SCALAR + 4);
  private static final Operand EXECZ = Operand.scalar(Wave.FIRST_FREE_SCALAR + 5);
  static final int SCALARS = Wave.FIRST_FREE_SCALAR + 6;

  Location source(int index) {
    return instruction.sources().get(index);
  }

  Location result() {
    return instruction.results().getFirst();
  }

  /** The first register of a location. */
  static Operand register(Location location) {
    return location.isVectorRegister()
        ? Operand.row(location.code() - Location.V0)
        : Operand.scalar(location.code());
  }

  static List<Operand> registers(Location location) {
    Operand[] registers = new Operand[location.dwords()];
    Arrays.setAll(registers, register(location)::plus);
    return List.of(registers);
  }

  /** A source with its modifiers applied. The high half of a 32-bit one is zero. */
  Pair read(Location location) {
    Pair value = plain(location);
    if (location.type() == Type.F64) {
      return new Pair(
          value.low(),
          builder.withSign(value.high(), Floats.SIGN, location.isAbsolute(), location.isNegated()));
    }
    int sign = location.type() == Type.F16 ? 1 << 15 : Floats.SIGN;
    return new Pair(
        builder.withSign(value.low(), sign, location.isAbsolute(), location.isNegated()),
        value.high());
  }

  private Pair plain(Location location) {
    boolean isWide = location.dwords() == 2;
    if (location.isScalarRegister() || location.isVectorRegister()) {
      return new Pair(register(location), isWide ? register(location).plus(1) : Operand.ZERO);
    }
    return switch (location.code()) {
      case Location.SCC -> Pair.extend(SCC);
      case Location.VCCZ -> isZero(VCC, VCCZ);
      case Location.EXECZ -> isZero(Pair.EXEC, EXECZ);
      default -> Pair.constant(isWide ? wideConstant(location) : Bits.unsigned(constant(location)));
    };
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

  private Pair isZero(Pair mask, Operand flag) {
    builder.scalar(
        mask.halves(),
        List.of(flag),
        wave -> wave.scalars[flag.value()] = mask.uniform(wave) == 0 ? 1 : 0);
    return Pair.extend(flag);
  }

  /**
   * The number of the register that lies M0 places after {@code first}, which must be among those
   * declared.
   */
  static int relative(Wave wave, Site site, int first, int dwords, int limit) {
    long number = first + (long) wave.scalars[Location.M0];
    if (number < 0 || number + dwords > limit) {
      CompilerDirectives.transferToInterpreter();
      wave.supervisor.badAccess(
          GpuFault.Kind.OUT_OF_BOUNDS,
          wave,
          wave.firstLane(),
          site,
          "m0 selects register " + number + ", but the kernel declares " + limit);
      return 0;
    }
    return (int) number;
  }
}
