package dev.lowtide.dag.nodes;

import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.Origin;
import dev.lowtide.dag.TargetLowering;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.control.ControlBuilder;
import dev.lowtide.dag.nodes.convert.ConversionBuilder;
import dev.lowtide.dag.nodes.floating.FloatBuilder;
import dev.lowtide.dag.nodes.memory.MemoryBuilder;
import dev.lowtide.dag.nodes.vector.VectorBuilder;
import java.util.List;

/**
 * Makes nodes in one block, with the methods that each family of nodes has in its own package. It
 * folds only what is trivial, and the glue of type legalization, so that every real rewrite stays a
 * named step.
 */
public final class Builder
    implements FloatBuilder, VectorBuilder, ConversionBuilder, MemoryBuilder, ControlBuilder {
  private final GraphEditor editor;
  private final Block block;
  private final Origin origin;

  public Builder(GraphEditor editor, Block block, Origin origin) {
    this.editor = editor;
    this.block = block;
    this.origin = origin;
  }

  /** A builder for the end of another block. */
  public Builder in(Block other) {
    return new Builder(
        editor, other, new Origin(origin.location(), Integer.MAX_VALUE - 1, origin.generation()));
  }

  /** A builder for another place of the same graph. */
  public Builder at(Block other, Origin place) {
    return new Builder(editor, other, place);
  }

  @Override
  public Block block() {
    return block;
  }

  public Origin origin() {
    return origin;
  }

  public TargetLowering target() {
    return editor.graph().target();
  }

  @Override
  public DagNode make(DagNode blank, List<ValueType> types, List<Value> operands) {
    return editor.add(blank, block, origin, types, operands);
  }

  @Override
  public Value leaf(DagNode blank, ValueType type) {
    return editor.add(blank, editor.graph().block(0), origin, List.of(type), List.of()).result();
  }
}
