package dev.lowtide.backend.r600.pack;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.Assignment;
import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Coalescer;
import dev.lowtide.backend.common.FlowBlock;
import dev.lowtide.backend.common.Lifetimes;
import dev.lowtide.backend.common.Slice;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.code.Stretch;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.code.WriteOp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * Packs a kernel and gives each variable a GPR, in the channel that packing chose. If they do not
 * fit, it spills some to scratch memory and packs again.
 */
public final class GprAllocator {
  /** How many tasks one may move back past. That bounds the registers which packing costs. */
  private static final int WINDOW = 48;

  private GprAllocator() {}

  public static PackedKernel allocate(R600Kernel kernel) {
    coalesce(kernel);
    for (int window = Math.min(WINDOW, kernel.gprLimit()); ; ) {
      Channels channels = new Channels();
      int reach = window;
      List<List<Clause>> clauses =
          kernel.stretches().stream()
              .map(stretch -> Packer.pack(stretch.tasks(), channels, reach))
              .toList();
      List<FlowBlock> flow = new ArrayList<>();
      for (Stretch stretch : kernel.stretches()) {
        flow.add(
            stretch.flow(
                clauses.get(flow.size()).stream()
                    .flatMap(clause -> clause.steps().stream())
                    .toList()));
      }
      Lifetimes lifetimes = new Lifetimes(flow, kernel.variables(), Bank.VECTOR);
      Assignment assignment =
          new Assignment(
              lifetimes,
              variable ->
                  new Assignment.Places(
                      /* hint= */ -1,
                      channels.of(new Input.Register(variable, 0)),
                      R600Kernel.CHANNELS,
                      R600Kernel.CHANNELS * kernel.gprLimit()));
      if (assignment.isImpossible()) {
        if (window == 0) {
          throw new IllegalStateException(
              "the spill code of " + kernel.name() + " does not fit the registers");
        }
        window /= 2;
        continue;
      }
      if (assignment.spilled().isEmpty()) {
        int highest = lifetimes.variables().stream().mapToInt(Variable::register).max().orElse(0);
        return new PackedKernel(
            kernel, clauses, Math.max(highest / R600Kernel.CHANNELS + 1, kernel.inputGprs()));
      }
      spill(
          kernel,
          assignment.slots(
              R600Kernel.CHANNELS,
              new Lifetimes(unpacked(kernel), kernel.variables(), Bank.VECTOR)));
    }
  }

  private static List<FlowBlock> unpacked(R600Kernel kernel) {
    return kernel.stretches().stream().map(stretch -> stretch.flow(stretch.tasks())).toList();
  }

  private static void coalesce(R600Kernel kernel) {
    Coalescer coalescer = new Coalescer(unpacked(kernel), Bank.VECTOR);
    UnaryOperator<Input.Register> rename =
        register -> {
          Slice home = coalescer.resolve(register);
          return new Input.Register(home.variable(), home.offset());
        };
    for (Stretch stretch : kernel.stretches()) {
      stretch.tasks().replaceAll(task -> coalescer.changes(task) ? task.map(rename, rename) : task);
      stretch.tasks().removeIf(task -> task.isCopy() && task.read().equals(task.written()));
    }
  }

  /**
   * Each variable gets an element, and goes through a temporary GPR before each read and after each
   * write.
   */
  private static void spill(R600Kernel kernel, Map<Variable, Integer> slots) {
    int first = kernel.takeScratch(Collections.max(slots.values()) / R600Kernel.CHANNELS + 1);
    for (Stretch stretch : kernel.stretches()) {
      List<Task> tasks = List.copyOf(stretch.tasks());
      stretch.tasks().clear();
      for (Task task : tasks) {
        Temporaries reads = new Temporaries(kernel, slots);
        Temporaries writes = new Temporaries(kernel, slots);
        Task rewritten = task.map(reads::replace, writes::replace);
        reads.forEach(
            (slot, registers) ->
                stretch.tasks().add(reload(first + slot / R600Kernel.CHANNELS, registers)));
        stretch.tasks().add(rewritten);
        writes.forEach(
            (slot, registers) -> {
              kernel.countSpill();
              stretch.tasks().add(save(first + slot / R600Kernel.CHANNELS, registers));
            });
      }
    }
  }

  private static Task reload(int element, List<Input.Register> registers) {
    return new Task.Fetch(
        registers,
        null,
        Task.Fetch.SCRATCH,
        element,
        16,
        false,
        List.of(new Task.Touch(element, false)));
  }

  private static Task save(int element, List<Input.Register> registers) {
    return new Task.Write(
        WriteOp.SCRATCH,
        registers,
        null,
        element,
        Task.Receipt.NOW,
        List.of(new Task.Touch(element, true)));
  }

  /** The stand-ins for the spilled variables that one task reads, or writes. */
  private static final class Temporaries {
    private final R600Kernel kernel;
    private final Map<Variable, Integer> slots;
    private final Map<Variable, List<Input.Register>> tuples = new HashMap<>();
    private final SequencedMap<Variable, Set<Input.Register>> used = new LinkedHashMap<>();

    Temporaries(R600Kernel kernel, Map<Variable, Integer> slots) {
      this.kernel = kernel;
      this.slots = slots;
    }

    Input.Register replace(Input.Register register) {
      Variable variable = register.variable();
      if (!slots.containsKey(variable)) {
        return register;
      }
      Input.Register standIn =
          tuples
              .computeIfAbsent(
                  variable, _ -> kernel.tuple(Variable.Kind.SPILL_TEMPORARY, variable.size()))
              .get(register.offset());
      used.computeIfAbsent(variable, _ -> new LinkedHashSet<>()).add(standIn);
      return standIn;
    }

    /** Gives each variable's slot, and the stand-ins of the channels that the task uses. */
    void forEach(BiConsumer<Integer, List<Input.Register>> action) {
      used.forEach(
          (variable, registers) ->
              action.accept(requireNonNull(slots.get(variable)), List.copyOf(registers)));
    }
  }
}
