package dev.lowtide.polyglot.instrument;

import dev.lowtide.base.GlobalId;
import dev.lowtide.launch.Grid;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can be named in one call of a standing strand. */
final class Environment {
  private final WatchedLaunch launch;
  private final SequencedMap<String, Supplier<Datum>> variables;

  Environment(Activation call) {
    launch = call.launch();
    variables = call.strand().variables(call.depth());
    variables.put("$global_id", this::globalId);
  }

  private Datum globalId() {
    long[] ids =
        IntStream.range(0, launch.grid().dimensions()).mapToLong(launch.workItem()::get).toArray();
    return Datum.arrayOf(Types.ULONG, "the global id", MemorySegment.ofArray(ids));
  }

  Mirror mirror() {
    return launch.mirror();
  }

  List<String> names() {
    return List.copyOf(variables.keySet());
  }

  /** A value of IR may go without its sigil, and a register of SI may have gdb's. */
  Optional<Datum> find(String name) {
    return Stream.of(name, "%" + name, "@" + name, name.replaceFirst("^\\$", ""))
        .map(variables::get)
        .filter(Objects::nonNull)
        .findFirst()
        .map(Supplier::get)
        .or(
            () ->
                launch.buffers().entrySet().stream()
                    .filter(buffer -> WatchedLaunch.nameOfArgument(buffer.getKey()).equals(name))
                    .map(Map.Entry::getValue)
                    .findFirst());
  }

  /** What one of OpenCL's work-item functions gives. */
  long query(String function, long dimension) {
    if (dimension < 0 || dimension > 2) {
      throw new ExpressionException("the dimension must be 0, 1 or 2");
    }
    int axis = (int) dimension;
    Grid grid = launch.grid();
    GlobalId id = launch.workItem();
    return switch (function) {
      case "get_global_id" -> id.get(axis);
      case "get_local_id" -> grid.localIdOf(id).get(axis);
      case "get_group_id" -> grid.groupIdOf(id).get(axis);
      case "get_global_size" -> grid.global().get(axis);
      case "get_local_size" -> grid.local().get(axis);
      case "get_num_groups" -> grid.groups().get(axis);
      case "get_global_offset" -> grid.offset().get(axis);
      default ->
          throw new ExpressionException(
              "cannot call " + function + ": only get_global_id and its kin can be called");
    };
  }
}
