package dev.lowtide.check.reduce;

import static java.util.Objects.requireNonNull;

import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.Size3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** Smaller forms of a launch. */
final class Launches {
  private Launches() {}

  static Launch with(Launch launch, GridSpec grid, NavigableMap<Integer, ArgumentSpec> arguments) {
    return new Launch(
        launch.name(), launch.location(), launch.kernel(), grid, arguments, List.of(), false);
  }

  /** The launch with other bytes for one argument; a buffer takes their length. */
  static Launch withBytes(Launch launch, int index, byte[] bytes) {
    ArgumentSpec old = requireNonNull(launch.arguments().get(index));
    var type =
        new dev.lowtide.launch.ArrayType(
            old.type().scalar(), old.type().lanes(), bytes.length / old.type().elementSize());
    NavigableMap<Integer, ArgumentSpec> arguments = new TreeMap<>(launch.arguments());
    arguments.put(index, new ArgumentSpec(old.kind(), type, _ -> bytes.clone(), old.location()));
    return with(launch, launch.grid(), arguments);
  }

  /**
   * Launches of half the work-items. Those of the second half take the place of the first, if the
   * kernel gives each a row or an element of its buffers.
   */
  static List<Launch> halves(Launch launch, Grid grid) {
    List<Launch> halves = new ArrayList<>();
    for (int dimension = 2; dimension >= 0; dimension--) {
      int items = grid.global().get(dimension);
      int group = grid.local().get(dimension);
      int kept = items > group ? Math.ceilDiv(items / group, 2) * group : Math.ceilDiv(items, 2);
      if (kept < items) {
        var smaller =
            new GridSpec(
                grid.dimensions(),
                changed(grid.global(), dimension, kept),
                changed(grid.local(), dimension, Math.min(group, kept)),
                grid.offset());
        Launch half = with(launch, smaller, launch.arguments());
        halves.add(sliced(half, spec -> rowSize(spec, items), 0, kept));
        halves.add(sliced(half, spec -> rowSize(spec, items), items - kept, kept));
        halves.add(half);
        halves.add(
            sliced(half, spec -> spec.type().elementSize(), items - kept, Integer.MAX_VALUE));
      }
    }
    return halves;
  }

  private static Size3 changed(Size3 size, int dimension, int to) {
    return new Size3(
        dimension == 0 ? to : size.x(),
        dimension == 1 ? to : size.y(),
        dimension == 2 ? to : size.z());
  }

  private static int rowSize(ArgumentSpec spec, int items) {
    return spec.type().length() % items == 0 ? spec.type().size() / items : 0;
  }

  /** Takes some rows of the buffers that are as large as any with rows. */
  private static Launch sliced(
      Launch launch, ToIntFunction<ArgumentSpec> rowSize, int first, int count) {
    Launch result = launch;
    for (var argument : launch.arguments().entrySet()) {
      ArgumentSpec spec = argument.getValue();
      long row = rowSize.applyAsInt(spec);
      if (spec.kind() == ArgumentSpec.Kind.BUFFER && row > 0 && first * row < spec.type().size()) {
        int end = (int) Math.min(spec.type().size(), (first + (long) count) * row);
        result =
            withBytes(
                result,
                argument.getKey(),
                Arrays.copyOfRange(spec.toBytes(), (int) (first * row), end));
      }
    }
    return result;
  }
}
