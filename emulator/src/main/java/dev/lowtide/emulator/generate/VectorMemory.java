package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.call;
import static dev.lowtide.emulator.generate.Constants.callStatic;
import static dev.lowtide.emulator.generate.Constants.describe;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import java.lang.classfile.CodeBuilder;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorOperators.Binary;
import jdk.incubator.vector.VectorOperators.Conversion;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Emits a vector loop's own loads and stores, as {@link Windows}. Memory is seen as bytes, since
 * HotSpot has no other way to move a vector in a byte array.
 */
final class VectorMemory {
  private final VectorLoopEmitter turns;
  private final CodeBuilder code;
  private final Constants constants;

  /** The variables that hold each load's windows. */
  private final Map<Move, List<Integer>> loaded = new HashMap<>();

  VectorMemory(VectorLoopEmitter turns) {
    this.turns = turns;
    code = turns.code;
    constants = turns.constants;
  }

  /** Pushes a move's array or segment, and where its base lies in that. */
  static void push(CodeBuilder code, ScalarEmitter values, Move move, int mapping) {
    call(
        code.aload(mapping),
        Mapping.class,
        move.isOnHeap() ? "array" : "memory",
        move.isOnHeap() ? byte[].class : MemorySegment.class);
    values.pushOffset(move.target.base(), mapping);
    call(code.aload(mapping), Mapping.class, "origin", int.class);
    code.iadd();
  }

  /** Puts a dword of a load together from the windows that have it. */
  void load(Move.Part part) {
    Windows windows = Windows.of(part.load(), turns.width());
    gather(
        loaded.computeIfAbsent(part.load(), load -> loadWindows(load, windows)),
        windows.picks(part.index()));
    int size = part.load().access.size();
    if (size < 4) {
      constants.push(code, VectorOperators.LSHR, Binary.class);
      pushInts(windows.shifts(part.index()));
      turns.lanewise(Sort.I32);
      turns.combine(Sort.I32, VectorOperators.AND, Expression.of((1 << (8 * size)) - 1));
    }
  }

  private List<Integer> loadWindows(Move load, Windows windows) {
    List<Integer> variables = new ArrayList<>();
    for (int start : windows.starts()) {
      constants.push(code, turns.species(Sort.I32).withLanes(byte.class), VectorSpecies.class);
      turns.pushPlace(load, start);
      if (load.isOnHeap()) {
        callStatic(
            code,
            ByteVector.class,
            "fromArray",
            ByteVector.class,
            VectorSpecies.class,
            byte[].class,
            int.class);
      } else {
        constants.push(code.i2l(), ByteOrder.LITTLE_ENDIAN, ByteOrder.class);
        callStatic(
            code,
            ByteVector.class,
            "fromMemorySegment",
            ByteVector.class,
            VectorSpecies.class,
            MemorySegment.class,
            long.class,
            ByteOrder.class);
      }
      call(code, ByteVector.class, "reinterpretAsInts", IntVector.class);
      variables.add(turns.variable());
    }
    return variables;
  }

  /** {@code parts} are the variables of the data's dwords. */
  void store(Move store, List<Integer> parts) {
    int width = turns.width();
    int count = parts.size();
    for (int window = 0; window < count; window++) {
      gather(
          parts,
          IntStream.range(width * window, width * (window + 1))
              .map(dword -> width * (dword % count) + dword / count)
              .toArray());
      if (store.access.size() < 4) {
        narrow(store.access.size());
      }
      call(code, Vector.class, "reinterpretAsBytes", ByteVector.class);
      turns.pushPlace(store, 4 * width * window);
      if (store.isOnHeap()) {
        call(code, ByteVector.class, "intoArray", void.class, byte[].class, int.class);
      } else {
        constants.push(code.i2l(), ByteOrder.LITTLE_ENDIAN, ByteOrder.class);
        call(
            code,
            ByteVector.class,
            "intoMemorySegment",
            void.class,
            MemorySegment.class,
            long.class,
            ByteOrder.class);
      }
    }
  }

  private void narrow(int size) {
    Class<?> type = size == 1 ? byte.class : short.class;
    constants.push(code, Conversion.ofCast(int.class, type), Conversion.class);
    constants.push(
        code,
        VectorSpecies.of(type, VectorShape.forBitSize(8 * size * turns.width())),
        VectorSpecies.class);
    call(
        code.iconst_0(),
        IntVector.class,
        "convertShape",
        Vector.class,
        Conversion.class,
        VectorSpecies.class,
        int.class);
    code.checkcast(describe(size == 1 ? ByteVector.class : ShortVector.class));
  }

  /**
   * Pushes a vector whose lanes pick from those of the variables, which are counted through. One
   * permutation serves two variables.
   */
  private void gather(List<Integer> variables, int[] picks) {
    int width = turns.width();
    int[] used = IntStream.of(picks).map(pick -> pick / width).distinct().toArray();
    for (int i = 0; i < used.length; i += 2) {
      int first = used[i];
      int second = used[Math.min(i + 1, used.length - 1)];
      int[] own =
          IntStream.of(picks)
              .map(pick -> pick % width + (first != second && pick / width == second ? width : 0))
              .toArray();
      if (first != second) {
        pushInts(own);
        code.aload(variables.get(first)).aload(variables.get(second));
        call(code, IntVector.class, "selectFrom", IntVector.class, Vector.class, Vector.class);
      } else if (IntStream.range(0, width).allMatch(lane -> own[lane] == lane)) {
        code.aload(variables.get(first));
      } else {
        pushInts(own);
        code.aload(variables.get(first));
        call(code, IntVector.class, "selectFrom", IntVector.class, Vector.class);
      }
      if (i > 0) {
        long lanes =
            IntStream.range(0, width)
                .filter(lane -> picks[lane] / width == first || picks[lane] / width == second)
                .mapToLong(lane -> 1L << lane)
                .sum();
        constants.push(
            code, VectorMask.fromLong(turns.species(Sort.BOOL), lanes), VectorMask.class);
        turns.blend(Sort.I32);
      }
    }
  }

  private void pushInts(int[] values) {
    constants.push(code, turns.species(Sort.I32).fromArray(values, 0), IntVector.class);
  }
}
