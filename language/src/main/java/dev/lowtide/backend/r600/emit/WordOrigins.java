package dev.lowtide.backend.r600.emit;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.common.MachineStep;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.pack.Clause;
import dev.lowtide.backend.r600.pack.Group;
import dev.lowtide.backend.r600.pack.PackedKernel;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/**
 * The DAG nodes that words were selected for. {@link Layout} keeps the order among the words of
 * each kind, so this needs no record of its work.
 */
public final class WordOrigins {
  private final Queue<Integer> slots = new ArrayDeque<>();
  private final Queue<Integer> reads = new ArrayDeque<>();
  private final Queue<Integer> writes = new ArrayDeque<>();

  public WordOrigins(List<PackedKernel> kernels) {
    kernels.forEach(kernel -> kernel.clauses().forEach(clauses -> clauses.forEach(this::add)));
  }

  private void add(Clause clause) {
    for (MachineStep step : clause.steps()) {
      switch (step) {
        case Group group -> group.members().forEach(member -> slots.add(member.alu().node()));
        case Task.Fetch fetch -> reads.add(fetch.node());
        case Task.Write write -> writes.add(write.node());
        case Task.Output export when !Words.of(export).isEmpty() -> writes.add(export.node());
        default -> {}
      }
    }
  }

  /** The node of a word. It must be asked for each word of the programs, in order. */
  public int next(Word word) {
    return switch (word) {
      case Word.Slot _ -> slots.remove();
      case Word.Read _ -> reads.remove();
      case Word.Export _ -> writes.remove();
      // An empty export at the end comes from no task.
      case Word.Output output when !output.isEmpty() -> writes.remove();
      default -> MachineCode.NO_NODE;
    };
  }
}
