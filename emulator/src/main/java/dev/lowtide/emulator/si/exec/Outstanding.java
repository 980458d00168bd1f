package dev.lowtide.emulator.si.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.disasm.InstructionText;
import dev.lowtide.emulator.si.isa.BufferOpcode;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import dev.lowtide.emulator.si.isa.ExportOpcode;
import dev.lowtide.emulator.si.isa.LocalOpcode;
import dev.lowtide.emulator.si.isa.Opcode;
import dev.lowtide.emulator.si.isa.ScalarMemoryOpcode;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The memory operations that may be under way at a point in the code. For each register that one of
 * them involves, it keeps the operation's age: how many later ones use the same counter. {@code
 * s_waitcnt} with a count of N finishes those of age N and above, since they complete in order.
 * Scalar loads do not, so only a count of 0 finishes them.
 */
final class Outstanding {
  private enum Queue {
    VECTOR_LOAD("vmcnt"),
    LDS_READ("lgkmcnt"),
    SCALAR_LOAD("lgkmcnt"),
    /** A store that has yet to read its data, by its age among stores. */
    STORE_DATA("expcnt"),
    /**
     * The same store, by its age among all vector memory operations. Either wait frees its data.
     */
    STORE("vmcnt"),
    /** An export that has yet to read its data. */
    EXPORT("expcnt");

    final String counter;

    Queue(String counter) {
      this.counter = counter;
    }
  }

  /**
   * A counter at this value cannot be waited for, and no more stores than {@link #MAX_STORES} are
   * under way.
   */
  private static final int MAX_AGE = 15;

  private static final int MAX_STORES = 7;

  private final Map<Queue, Map<Integer, Integer>> ages = new EnumMap<>(Queue.class);

  Outstanding() {
    for (Queue queue : Queue.values()) {
      ages.put(queue, new HashMap<>());
    }
  }

  /** Adds what may be under way on another path, and says whether that was news. */
  boolean include(Outstanding other) {
    boolean changed = false;
    for (Queue queue : Queue.values()) {
      for (Map.Entry<Integer, Integer> entry : other.ages(queue).entrySet()) {
        if (entry.getValue() < ages(queue).getOrDefault(entry.getKey(), Integer.MAX_VALUE)) {
          ages(queue).put(entry.getKey(), entry.getValue());
          changed = true;
        }
      }
    }
    return changed;
  }

  /** The wait that an instruction lacks, if any. */
  Optional<String> violation(Instruction instruction) {
    Queue own = queueOf(instruction.opcode());
    for (Queue queue : Queue.values()) {
      Map<Integer, Integer> pending = ages(queue);
      if (pending.isEmpty() || queue == Queue.STORE) {
        continue;
      }
      OptionalInt read =
          queue == Queue.STORE_DATA || queue == Queue.EXPORT
              ? OptionalInt.empty()
              : find(instruction.sources(), queue);
      if (read.isPresent()) {
        return Optional.of(
            complaint(read.getAsInt(), " is read before its load is waited for", queue));
      }
      // Results of one kind arrive in order, so a later load may take the register of an earlier
      // one.
      OptionalInt written =
          queue == own && queue != Queue.SCALAR_LOAD
              ? OptionalInt.empty()
              : find(instruction.results(), queue);
      if (written.isPresent()) {
        return Optional.of(
            complaint(
                written.getAsInt(),
                queue == Queue.STORE_DATA
                    ? " is overwritten before a store has read it"
                    : queue == Queue.EXPORT
                        ? " is overwritten before an export has read it"
                        : " is overwritten before its load is waited for",
                queue));
      }
    }
    return Optional.empty();
  }

  /** Moves past an instruction. */
  void advance(Instruction instruction) {
    if (instruction.opcode() == ControlOpcode.S_WAITCNT) {
      await(Queue.VECTOR_LOAD, instruction.get(Field.VECTOR_MEMORY_COUNT));
      await(Queue.STORE, instruction.get(Field.VECTOR_MEMORY_COUNT));
      await(Queue.LDS_READ, instruction.get(Field.LGKM_COUNT));
      await(Queue.SCALAR_LOAD, instruction.get(Field.LGKM_COUNT));
      await(Queue.STORE_DATA, instruction.get(Field.EXPORT_COUNT));
      await(Queue.EXPORT, instruction.get(Field.EXPORT_COUNT));
      ages(Queue.STORE_DATA).keySet().retainAll(ages(Queue.STORE).keySet());
      return;
    }
    if (instruction.opcode() == ExportOpcode.EXP) {
      issue(Queue.EXPORT, instruction.sources());
      await(Queue.EXPORT, MAX_STORES);
    }
    Queue queue = queueOf(instruction.opcode());
    if (queue == null) {
      return;
    }
    issue(queue, instruction.results());
    if (instruction.opcode() instanceof BufferOpcode opcode) {
      List<Location> data = opcode.loads() ? List.of() : instruction.sources().subList(0, 1);
      issue(Queue.STORE, data);
      if (!data.isEmpty()) {
        issue(Queue.STORE_DATA, data);
        await(Queue.STORE_DATA, MAX_STORES);
      }
    }
  }

  private static @Nullable Queue queueOf(Opcode opcode) {
    return switch (opcode) {
      case BufferOpcode buffer ->
          buffer.action() == BufferOpcode.Action.FLUSH_CACHE ? null : Queue.VECTOR_LOAD;
      case LocalOpcode _ -> Queue.LDS_READ;
      case ScalarMemoryOpcode _ -> Queue.SCALAR_LOAD;
      default -> null;
    };
  }

  private void issue(Queue queue, List<Location> locations) {
    if (queue != Queue.SCALAR_LOAD) {
      ages(queue).replaceAll((_, age) -> Math.min(age + 1, MAX_AGE));
    }
    codes(locations).forEach(code -> ages(queue).put(code, 0));
  }

  private void await(Queue queue, int count) {
    if (count < MAX_AGE) {
      ages(queue).values().removeIf(age -> age >= count);
    }
  }

  private OptionalInt find(List<Location> locations, Queue queue) {
    return codes(locations).filter(ages(queue)::containsKey).findFirst();
  }

  private static IntStream codes(List<Location> locations) {
    return locations.stream()
        .filter(location -> location.isScalarRegister() || location.isVectorRegister())
        .flatMapToInt(
            location -> IntStream.range(location.code(), location.code() + location.dwords()));
  }

  private String complaint(int code, String what, Queue queue) {
    int count = Math.min(ages(queue).getOrDefault(code, 0), MAX_AGE - 1);
    return InstructionText.registers(code, 1)
        + what
        + ": it needs s_waitcnt "
        + queue.counter
        + "("
        + count
        + ")";
  }

  private Map<Integer, Integer> ages(Queue queue) {
    return requireNonNull(ages.get(queue));
  }
}
