package dev.lowtide.backend.r600.code;

import dev.lowtide.backend.common.MachineCode;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One ALU instruction. One without a result sets the exec mask or AR.x, or works on the LDS.
 *
 * @param node the id of the DAG node that it was selected for
 */
public record Alu(AluOp op, @Nullable Input result, List<Input> sources, int node) {
  public Alu(AluOp op, @Nullable Input result, List<Input> sources) {
    this(op, result, sources, MachineCode.NO_NODE);
  }

  Alu madeFor(int id) {
    return new Alu(op, result, sources, id);
  }

  public static Alu of(AluOp op, @Nullable Input result, Input... sources) {
    return new Alu(op, result, List.of(sources));
  }

  /** Adds the registers that it reads to a list. */
  public void addRead(List<Input.Register> registers) {
    for (int index = 0; index < sources.size(); index++) {
      if (sources.get(index).plain() instanceof Input.Register register) {
        registers.add(register);
      }
    }
  }

  /** Adds the register that it writes, if any, to a list. */
  public void addWritten(List<Input.Register> registers) {
    if (result instanceof Input.Register register) {
      registers.add(register);
    }
  }

  public boolean usesIndex() {
    return op == AluOp.MOVA_INT
        || result instanceof Input.Indexed
        || (!sources.isEmpty() && sources.getFirst() instanceof Input.Indexed);
  }

  Alu map(UnaryOperator<Input.Register> reads, UnaryOperator<Input.Register> writes) {
    return new Alu(
        op,
        result == null ? null : result.map(writes),
        sources.stream().map(source -> source.map(reads)).toList(),
        node);
  }
}
