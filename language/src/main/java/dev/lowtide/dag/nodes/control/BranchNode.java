package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.TerminatorNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.integer.XorNode;
import dev.lowtide.term.Bits;

/** Goes to the block's first successor if an i1 is true, else to its second. */
public final class BranchNode extends TerminatorNode {
  /** That an i1 has a value: what sends lanes to one of a block's successors. */
  public record Test(Value condition, boolean wanted) {
    /**
     * The test for going from a block that ends in a branch to {@code taken}, without any
     * inversion.
     */
    public static Test of(Block block, Block taken) {
      Value condition = ((BranchNode) block.terminator()).condition();
      Value inverse = XorNode.inverted(condition);
      Test test =
          new Test(inverse == null ? condition : inverse, block.successors().getFirst() == taken);
      return inverse == null ? test : test.opposite();
    }

    public Test opposite() {
      return new Test(condition, !wanted);
    }
  }

  public Value condition() {
    return operand(1);
  }

  @Override
  public boolean takesFirstSuccessor(VirtualFrame frame) {
    return readLong(frame, 1) != 0;
  }

  /** The truth that it goes to one of its block's successors, given the term of its condition. */
  public Bits goesTo(Block successor, Bits condition) {
    return block().successors().getFirst() == successor ? condition : condition.not();
  }

  @Override
  public boolean isWellTyped() {
    return operand(0).type() == ValueType.CHAIN && condition().type() == ValueType.I1;
  }
}
