package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.ModeRegister;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Translates the intrinsics that read and write the {@link ModeRegister}. Each work-item has one.
 */
final class ModeOperations {
  /** C's number for each of the hardware's directions. */
  private static final List<Integer> STANDARD = List.of(1, 2, 3, 0);

  /** LLVM counts the twelve modes in which floats and doubles round differently from here. */
  private static final int FIRST_MIXED = 8;

  /** The bits of an environment that say which exceptions have been raised. */
  private static final long EXCEPTIONS = 0x1fL << 32;

  private ModeOperations() {}

  static List<Scalar> translate(Assembler a, String name, List<List<Scalar>> operands) {
    a.requireSi();
    Instruction source = a.source();
    if (name.equals("set.rounding")) {
      int wanted = operands.getFirst().getFirst().slot();
      a.emit(item -> setRounding(item, source, item.steering(wanted, source, "the rounding mode")));
      return List.of();
    }
    ModeRegister.Field field =
        name.endsWith("reg")
            ? ModeRegister.field(source)
            : new ModeRegister.Field(ModeRegister.ALL, 0);
    if (name.equals("amdgcn.s.setreg") || name.equals("set.fpenv")) {
      int value = operands.getLast().getFirst().slot();
      a.emit(
          item ->
              write(
                  item,
                  field.mask(),
                  (int) item.steering(value, source, "the mode") << field.start()));
      return List.of();
    }
    Scalar result = a.fresh(a.resultBits());
    Doubt raised =
        name.equals("get.fpenv") ? new Doubt.OpenBits(EXCEPTIONS, Latitude.ANSWER, null) : null;
    a.emit(
        name.equals("get.rounding")
            ? item -> item.set(result.slot(), numberOf(item.mode()))
            : item ->
                item.set(result.slot(), (item.mode() & field.mask()) >>> field.start(), raised));
    return List.of(result);
  }

  private static void setRounding(WorkItem item, Instruction source, long number) {
    IntStream.rangeClosed(0, ModeRegister.ROUNDING)
        .filter(mode -> numberOf(mode) == number)
        .findFirst()
        .ifPresentOrElse(
            mode -> write(item, ModeRegister.ROUNDING, mode),
            () -> item.undefined(source, "SI has no rounding mode " + (int) number));
  }

  private static void write(WorkItem item, int mask, int bits) {
    item.setMode((item.mode() & ~mask) | (bits & mask));
  }

  private static int numberOf(int mode) {
    int single = mode & 3;
    int wide = mode >> 2 & 3;
    return single == wide
        ? STANDARD.get(single)
        : FIRST_MIXED + 3 * single + (wide > single ? wide - 1 : wide);
  }
}
