package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Halves;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.Evaluator;
import dev.lowtide.emulator.engine.Evaluator.Values;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.isa.BufferOpcode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A buffer access that converts between a packed element in memory and a register for each
 * component.
 */
record FormattedAccess(
    Site site,
    Instruction instruction,
    BufferOpcode opcode,
    Descriptor descriptor,
    Address address,
    List<Expression> data)
    implements WaveAction {
  /** The widths of each data format's components, from the lowest bit. */
  private static final int[][] WIDTHS = {
    {},
    {8},
    {16},
    {8, 8},
    {32},
    {16, 16},
    {11, 11, 10},
    {10, 11, 11},
    {2, 10, 10, 10},
    {10, 10, 10, 2},
    {8, 8, 8, 8},
    {32, 32},
    {16, 16, 16, 16},
    {32, 32, 32},
    {32, 32, 32, 32},
    {}
  };

  /** The number formats, in the order of their codes. */
  private enum Numbers {
    UNORM,
    SNORM,
    USCALED,
    SSCALED,
    UINT,
    SINT,
    SNORM_OGL,
    FLOAT
  }

  @Override
  public void run(Wave wave) {
    int[] widths =
        WIDTHS[
            opcode.isTyped()
                ? instruction.get(Field.DATA_FORMAT)
                : (int) wave.evaluate(descriptor.dataFormat())];
    Numbers numbers =
        Numbers.values()[
            opcode.isTyped()
                ? instruction.get(Field.NUMBER_FORMAT)
                : (int) wave.evaluate(descriptor.numberFormat())];
    boolean isBound = opcode.isTyped() || wave.evaluate(descriptor.dataFormat()) != 0;
    if (isBound && !isModelled(widths, numbers)) {
      throw new BadObjectException("unsupported buffer format at " + site.describe());
    }
    int size = isBound ? IntStream.of(widths).sum() / 8 : 4;
    Access access = new Access(Space.GLOBAL_WIDE, size, Math.min(size, 4), site);
    Evaluator evaluator = new Evaluator(wave);
    Values addresses = evaluator.evaluate(address.value());
    long lanes = isBound ? address.lanes(evaluator) : 0;
    for (long left = wave.exec(); left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      long at = addresses.at(lane);
      boolean enabled = (lanes >> lane & 1) != 0;
      int[] element = new int[Math.ceilDiv(size, 4)];
      if (opcode.loads()) {
        Arrays.setAll(element, part -> enabled ? access.read(wave, lane, at, part) : 0);
        int[] choices = unpack(element, widths, numbers);
        if (!enabled) {
          Arrays.fill(choices, 4, 8, 0);
        }
        for (int i = 0; i < data.size(); i++) {
          int choice = opcode.isTyped() ? 4 + i : (int) wave.evaluate(descriptor.selector(i));
          wave.write(data.get(i).number(), lane, choices[choice]);
        }
      } else if (enabled) {
        for (int i = 0, start = 0; i < Math.min(widths.length, data.size()); start += widths[i++]) {
          element[start / 32] |=
              (narrow(wave.read(data.get(i).number(), lane), widths[i], numbers)
                      & (-1 >>> -widths[i]))
                  << start;
        }
        for (int part = 0; part < element.length; part++) {
          access.write(wave, lane, at, part, element[part]);
        }
      }
    }
  }

  /** Floats have 32 or 16 bits, and in a load also 11 and 10, three to a dword. */
  private boolean isModelled(int[] widths, Numbers numbers) {
    return widths.length > 0
        && (numbers != Numbers.FLOAT || widths[0] >= 16 || (widths.length == 3 && opcode.loads()));
  }

  /**
   * What each selector gives: zero, one, and from index 4 the components. A missing fourth
   * component is one.
   */
  private static int[] unpack(int[] element, int[] widths, Numbers numbers) {
    int one = numbers == Numbers.UINT || numbers == Numbers.SINT ? 1 : Floats.ONE;
    int[] choices = {0, one, 0, 0, 0, 0, 0, one};
    for (int i = 0, start = 0; i < widths.length; start += widths[i++]) {
      choices[4 + i] = widen(element[start / 32] >>> start, widths[i], numbers);
    }
    return choices;
  }

  private static int widen(int bits, int width, Numbers numbers) {
    long max = (1L << width) - 1;
    long unsigned = bits & max;
    int signed = bits << -width >> -width;
    return switch (numbers) {
      case UINT -> (int) unsigned;
      case SINT -> signed;
      case FLOAT ->
          switch (width) {
            case 32 -> bits;
            case 16 -> Float.floatToIntBits(Halves.fromHalf(bits));
            // No sign, and the five bits of a half's exponent.
            default -> Float.floatToIntBits(Halves.fromHalf(bits << -width >>> 17));
          };
      case UNORM -> floatBits((double) unsigned / max);
      case SNORM -> floatBits(Math.max(-1, signed / (double) (max >> 1)));
      case SNORM_OGL -> floatBits((2.0 * signed + 1) / max);
      case USCALED -> floatBits((double) unsigned);
      case SSCALED -> floatBits(signed);
    };
  }

  private static int narrow(int bits, int width, Numbers numbers) {
    long max = (1L << width) - 1;
    double value = Float.intBitsToFloat(bits);
    return switch (numbers) {
      case UINT -> (int) Math.min(Integer.toUnsignedLong(bits), max);
      case SINT -> (int) Math.clamp(bits, ~(max >> 1), max >> 1);
      case FLOAT -> width == 32 ? bits : Halves.toHalf((float) value);
      case UNORM -> round(value * max, 0, max);
      case SNORM, SNORM_OGL -> round(value * (max >> 1), -(max >> 1), max >> 1);
      case USCALED -> round(value, 0, max);
      case SSCALED -> round(value, ~(max >> 1), max >> 1);
    };
  }

  private static int round(double value, long low, long high) {
    return (int) Math.clamp((long) Math.rint(value), low, high);
  }

  private static int floatBits(double value) {
    return Float.floatToIntBits((float) value);
  }
}
