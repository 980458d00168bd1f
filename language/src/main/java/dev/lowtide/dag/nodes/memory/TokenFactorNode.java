package dev.lowtide.dag.nodes.memory;

import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.OrderNode;
import org.jspecify.annotations.Nullable;

/** A chain that comes after all of its operands, which have no order among themselves. */
public final class TokenFactorNode extends OrderNode {
  @Rule(name = "token-factor.single", identity = "waiting for one chain is that chain")
  @Nullable Value single(Builder b) {
    for (int index = 1; index < operandCount(); index++) {
      if (operand(index) != operand(0)) {
        return null;
      }
    }
    return operand(0);
  }

  @Override
  public Runs runs() {
    return Runs.NEVER;
  }
}
