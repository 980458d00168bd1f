package dev.lowtide.check;

import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Reach;
import dev.lowtide.launch.Grid;
import dev.lowtide.reference.ReferenceResult;
import java.util.stream.Stream;

/** How many steps right code can take, at the very most, for a launch whose IR has ended. */
final class StepBound {
  /** What a simple instruction may become. A division of 64 bits takes about half of it. */
  private static final long SIMPLE = 400;

  /** The same for an intrinsic, an atomic that becomes a loop, and {@code frem}. */
  private static final long INTRINSIC = 2000;

  private static final long ATOMIC = 20_000;
  private static final long REMAINDER = 100_000;

  /** For what comes before the first instruction. */
  private static final long START = 20_000;

  private static final int WAVE = 64;

  /** The most that any one instruction of the kernel may become. */
  private final long growth;

  StepBound(IrFunction kernel) {
    growth =
        Reach.functions(kernel).stream()
            .flatMap(Reach::instructions)
            .mapToLong(StepBound::growth)
            .max()
            .orElse(SIMPLE);
  }

  private static long growth(Instruction instruction) {
    long scalar =
        switch (instruction.operation()) {
          case Operation.FloatBinary binary when binary.opcode() == Operation.FloatOpcode.FREM ->
              REMAINDER;
          case Operation.AtomicRmw _, Operation.CompareExchange _ -> ATOMIC;
          case Operation.Call call when call.intrinsic().contains("frem") -> REMAINDER;
          case Operation.Call _ when !instruction.operands().isEmpty() -> INTRINSIC;
          default -> SIMPLE;
        };
    return scalar
        * Stream.concat(Stream.of(instruction), instruction.operands().stream())
            .map(IrValue::type)
            .mapToLong(StepBound::parts)
            .max()
            .orElseThrow();
  }

  /** A wide division takes a round for each bit, and each round works on all words. */
  private static long parts(IrType type) {
    if (type.isAggregate()) {
      return type instanceof IrType.ArrayType array
          ? array.length() * parts(array.element())
          : ((IrType.StructType) type).fields().stream().mapToLong(StepBound::parts).sum();
    }
    long words = type.scalar() instanceof IrType.IntType(int bits) ? Math.ceilDiv(bits, 64) : 1;
    return type.lanes() * (words == 1 ? 1 : 8 * words * words);
  }

  /** A wave takes the paths of all its lanes, and a group's waits at barriers count together. */
  long of(ReferenceResult expected, Grid grid, boolean isWave) {
    long longest = expected.longestItem();
    long path = isWave ? Math.min(expected.instructions(), WAVE * longest) : longest;
    return (long) (START + (double) growth * path + (double) grid.local().product() * longest);
  }
}
