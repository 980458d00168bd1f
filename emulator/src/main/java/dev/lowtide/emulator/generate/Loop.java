package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.trace.Move;
import dev.lowtide.emulator.trace.Trace;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

  /** The loads whose {@link Windows} it reads. */
  final Set<Move> loads = new LinkedHashSet<>();

  /** What it gives. Ballots go to slots as well. */
  final List<Spill> spills = new ArrayList<>();

  final Map<Expression, Integer> ballots = new LinkedHashMap<>();
  final List<Trace.RowWrite> writes = new ArrayList<>();

  /** Whether it has 64-bit values, so that a vector holds only half as many lanes. */
  boolean isWide;

  Loop(String name, boolean usesVectors) {
    this.name = name;
    this.usesVectors = usesVectors;
  }

  /** The wave's rows, the workspace, the active lanes, and each load's memory and start. */
  MethodTypeDesc signature() {
    List<Class<?>> parameters =
        new ArrayList<>(List.of(int[].class, int[].class, long[].class, long.class));
    for (Move load : loads) {
      Collections.addAll(
          parameters, load.isOnHeap() ? byte[].class : MemorySegment.class, int.class);
    }
    return Constants.signature(void.class, parameters.toArray(new Class<?>[0]));
  }

  boolean isEmpty() {
    return spills.isEmpty() && ballots.isEmpty() && writes.isEmpty();
  }
}
