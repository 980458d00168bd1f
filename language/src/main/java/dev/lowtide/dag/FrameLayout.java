package dev.lowtide.dag;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Where a snapshot keeps its values. First come those that outlive their block: the {@code long}s,
 * and then the others. The constants follow. All blocks share the last slots for the values that
 * only they use.
 */
public final class FrameLayout {
  private final int lastingNumbers;
  private final int lastingObjects;
  private final int firstPassing;

  @CompilationFinal(dimensions = 1)
  private final int[] passingEnds;

  private final FrameDescriptor descriptor;

  /**
   * Gives each value of a copy its slot.
   *
   * @param copies by the id of their original
   * @param watched values of the original that a probe reads in another block
   */
  FrameLayout(Graph original, DagNode[] copies, Set<Value> watched) {
    List<Value> numbers = new ArrayList<>();
    List<Value> objects = new ArrayList<>();
    List<Value> constants = new ArrayList<>();
    List<List<Value>> passing = new ArrayList<>();
    for (Block block : original.blocks()) {
      passing.add(new ArrayList<>());
      for (DagNode node : block.nodes()) {
        for (Value result : node.results()) {
          if (result.type() == ValueType.CHAIN) {
            continue;
          }
          Value copy = copies[node.id()].result(result.index());
          if (node.runs() == DagNode.Runs.ONCE) {
            constants.add(copy);
          } else if (outlivesBlock(result) || watched.contains(result)) {
            (result.type().isNarrow() ? numbers : objects).add(copy);
          } else {
            passing.getLast().add(copy);
          }
        }
      }
    }
    lastingNumbers = assign(numbers, 0);
    lastingObjects = assign(objects, lastingNumbers) - lastingNumbers;
    firstPassing = assign(constants, lastingNumbers + lastingObjects);
    passingEnds = new int[passing.size()];
    int size = firstPassing;
    for (int block = 0; block < passingEnds.length; block++) {
      passingEnds[block] = assign(passing.get(block), firstPassing);
      size = Math.max(size, passingEnds[block]);
    }
    FrameDescriptor.Builder frame = FrameDescriptor.newBuilder();
    frame.addSlots(size, FrameSlotKind.Static);
    descriptor = frame.build();
  }

  private static int assign(List<Value> values, int first) {
    int slot = first;
    for (Value value : values) {
      value.slot = slot;
      slot += value.node() instanceof MergeNode ? 2 : 1;
    }
    return slot;
  }

  /** A phi reads its operand at the end of a predecessor, even if the two share a block. */
  private static boolean outlivesBlock(Value value) {
    DagNode node = value.node();
    for (Use use = value.firstUse; use != null; use = use.next) {
      if (use.user().block() != node.block() || use.user() instanceof MergeNode) {
        return true;
      }
    }
    return node instanceof MergeNode;
  }

  public FrameDescriptor descriptor() {
    return descriptor;
  }

  /** How many slots, from 0, hold {@code long}s that outlive their block. */
  public int lastingNumbers() {
    return lastingNumbers;
  }

  public int slotOf(Value value) {
    return value.slot;
  }

  /** Where a phi's next value waits until its block is entered. */
  public int stagingSlotOf(MergeNode phi) {
    return phi.result().slot + 1;
  }

  /**
   * Tells Graal that no value which outlives its block is needed any more. It keeps whatever is in
   * the frame alive, in case it has to go back to the interpreter.
   */
  @ExplodeLoop
  public void forget(VirtualFrame frame) {
    if (CompilerDirectives.inCompiledCode()) {
      for (int slot = 0; slot < lastingNumbers + lastingObjects; slot++) {
        frame.clearStatic(slot);
      }
    }
  }

  /** The same for the values that die with a block. */
  @ExplodeLoop
  public void forgetPassing(VirtualFrame frame, int block) {
    if (CompilerDirectives.inCompiledCode()) {
      for (int slot = firstPassing; slot < passingEnds[block]; slot++) {
        frame.clearStatic(slot);
      }
    }
  }

  /**
   * Makes a new frame look as it will between blocks, so that compiled loops carry no slot's tag
   * around.
   */
  @ExplodeLoop
  public void forgetAll(VirtualFrame frame) {
    if (CompilerDirectives.inCompiledCode()) {
      for (int slot = 0; slot < descriptor.getNumberOfSlots(); slot++) {
        frame.clearStatic(slot);
      }
    }
  }
}
