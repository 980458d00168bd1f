package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import dev.lowtide.emulator.trace.Sweep;
import dev.lowtide.emulator.trace.Trace;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass of generated code over the active lanes. */
final class Loop {
  /** A value that goes to a row of the workspace. */
  record Spill(Expression value, int slot) {}

  /** That of its method. */
  final String name;

  final boolean usesVectors;

  /** What it reads: rows of the wave, and uniform values by their slots. */
  final Set<Integer> rows = new LinkedHashSet<>();

  final Map<Expression, Integer> uniforms = new LinkedHashMap<>();

  /** The loads whose {@link Windows} it reads. A sweep makes all moves of the lanes. */
  final Set<Move> moves = new LinkedHashSet<>();

  /** What it gives. Ballots go to slots as well. */
  final List<Spill> spills = new ArrayList<>();

  final Map<Expression, Integer> ballots = new LinkedHashMap<>();
  final List<Trace.RowWrite> writes = new ArrayList<>();

  /** The stores that each turn makes. */
  final List<Move> stores = new ArrayList<>();

  /** Whether a turn takes half as many lanes, for 64-bit values or for a narrow group's rows. */
  boolean isHalved;

  @Nullable Sweep sweep;

  Loop(String name, boolean usesVectors) {
    this.name = name;
    this.usesVectors = usesVectors;
  }

  /**
   * The wave's rows, the workspace, the active lanes, and each load's memory and start. A sweep has
   * the count of waves in place of the lanes, and then each move's mapping.
   */
  MethodTypeDesc signature() {
    List<Class<?>> parameters =
        new ArrayList<>(List.of(int[].class, int[].class, long[].class, long.class));
    for (Move move : moves) {
      parameters.addAll(
          sweep != null
              ? List.of(Mapping.class)
              : List.of(move.isOnHeap() ? byte[].class : MemorySegment.class, int.class));
    }
    return Constants.signature(void.class, parameters.toArray(new Class<?>[0]));
  }

  boolean isEmpty() {
    return spills.isEmpty() && ballots.isEmpty() && writes.isEmpty() && stores.isEmpty();
  }
}
