package dev.lowtide.backend.r600.select;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.amdgpu.DotProductNode;
import dev.lowtide.backend.common.MachineStep;
import dev.lowtide.backend.r600.code.Alu;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.code.Stretch;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.lower.SetNode;
import dev.lowtide.base.Region;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Schedule;
import dev.lowtide.dag.TerminatorNode;
import dev.lowtide.dag.nodes.OrderNode;
import dev.lowtide.dag.nodes.control.BranchNode;
import dev.lowtide.dag.nodes.control.ExportNode;
import dev.lowtide.dag.nodes.control.InputNode;
import dev.lowtide.dag.nodes.control.PhiNode;
import dev.lowtide.dag.nodes.control.TrapNode;
import dev.lowtide.dag.nodes.memory.BarrierNode;
import dev.lowtide.dag.nodes.memory.FenceNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/**
 * Selects a whole kernel. Every branch goes through the exec mask and the CF stack. Each phi has a
 * variable that its predecessors write and that its block copies at once; the coalescer removes the
 * copies where it can.
 */
public final class R600Selector {
  private final R600Kernel kernel;
  private final Places places;
  private final AluPatterns arithmetic;
  private final AccessPatterns memory;
  private final ShaderPatterns shader;
  private int loopDepth;

  /** The phis of a block, with their variables. */
  private final class Phis {

    private final SequencedMap<MergeNode, Input.Register> carriers = new LinkedHashMap<>();

    Phis(Block block) {

      block.phis().forEach(phi -> carriers.put(phi, places.scalar()));
    }

    void write(Block from) {
      carriers.forEach(
          (phi, carrier) -> {
            places.select(phi);
            places.copy(carrier, places.of(phi.inputFrom(from)));
          });
    }

    void read() {
      carriers.forEach(
          (phi, carrier) -> {
            places.select(phi);
            places.define(phi.result(), List.of(places.compute(AluOp.MOV, carrier)));
          });
    }
  }

  private R600Selector(Graph graph) {
    kernel = new R600Kernel(graph.getName(), graph.location(), graph.layout(), hasBarrier(graph));
    kernel.append(0);
    places = new Places(kernel);
    arithmetic = new AluPatterns(places);
    memory = new AccessPatterns(places);
    shader = new ShaderPatterns(places);
  }

  /** Selects a legal graph. */
  public static R600Kernel select(Graph graph) {
    R600Selector selector = new R600Selector(graph);
    selector.emit(graph.body());
    MachineStep.removeUnused(selector.kernel.stretches().stream().map(Stretch::tasks).toList());
    Acknowledgements.settle(selector.kernel.stretches());
    return selector.kernel;
  }

  private static boolean hasBarrier(Graph graph) {
    return graph.blocks().stream()
        .anyMatch(block -> block.nodes().stream().anyMatch(BarrierNode.class::isInstance));
  }

  private void emit(List<Region<Block>> regions) {
    Region.walk(regions, block -> Schedule.of(block).forEach(this::emit), this::emit);
  }

  private void emit(Block before, Region.Construct<Block> construct, Block after) {
    Phis phis = new Phis(after);
    switch (construct) {
      case Region.If(var then, var otherwise) -> {
        boolean swap = Block.isEmptyArm(then);
        emitIf(before, swap ? otherwise : then, swap ? then : otherwise, phis);
      }
      case Region.Loop(var body) -> emitLoop(before, body, phis);
    }
    phis.read();
  }

  private void emit(DagNode node) {
    places.select(node);
    switch (node) {
      case MemoryNode access -> memory.emit(access);
      case InputNode input -> shader.input(input);
      case ExportNode export -> shader.export(export);
      case DotProductNode product -> shader.dotProduct(product);
      case BarrierNode _ -> memory.barrier();
      case FenceNode _ -> memory.fence();
      case TrapNode _ -> places.add(new Task.Halt());
      case OrderNode _, PhiNode _, TerminatorNode _ -> {}
      default -> arithmetic.emit(node);
    }
  }

  /** An empty second arm is left out, and its inputs to the phis are written beforehand. */
  private void emitIf(
      Block before, List<Region<Block>> first, List<Region<Block>> second, Phis phis) {
    if (Block.isEmptyArm(second)) {
      phis.write(Region.last(second));
    }
    keepLanes(before, Region.first(first));
    int head = next(Stretch.Ending.IF, List.of(current()));
    emit(first);
    phis.write(Region.last(first));
    int other = head;
    if (!Block.isEmptyArm(second)) {
      other = next(Stretch.Ending.ELSE, List.of(head));
      emit(second);
      phis.write(Region.last(second));
    }
    next(Stretch.Ending.END_IF, List.of(other, current()));
  }

  private void emitLoop(Block before, List<Region<Block>> body, Phis exits) {
    Phis carried = new Phis(Region.first(body));
    carried.write(before);
    loopDepth++;
    int header = next(Stretch.Ending.LOOP, List.of(current())) + 1;
    carried.read();
    emit(body);
    exits.write(Region.last(body));
    carried.write(Region.last(body));
    keepLanes(Region.last(body), Region.first(body));
    kernel.stretches().get(header).predecessors().add(current());
    loopDepth--;
    next(Stretch.Ending.END_LOOP, List.of(current()));
  }

  private int current() {
    return kernel.stretches().size() - 1;
  }

  /** Ends the current stretch, starts another, and returns the index of the one that ended. */
  private int next(Stretch.Ending ending, List<Integer> predecessors) {
    kernel.stretches().getLast().setEnding(ending);
    kernel.append(loopDepth).predecessors().addAll(predecessors);
    return current() - 1;
  }

  /**
   * Leaves active the lanes that a block's branch sends to {@code taken}, comparing on the spot if
   * it can.
   */
  private void keepLanes(Block block, Block taken) {
    BranchNode.Test test = BranchNode.Test.of(block, taken);
    places.select(block.terminator());
    Condition code = test.wanted() ? Condition.NE : Condition.EQ;
    List<Input> sources = List.of(places.of(test.condition()), new Input.Constant(0));
    if (test.condition().node() instanceof SetNode set
        && (test.wanted() || !set.attributes().isFloat())) {
      places.select(set);
      code = test.wanted() ? set.attributes() : set.attributes().inverse();
      sources = List.of(places.floatSource(set.x(), true), places.floatSource(set.y(), true));
      Condition form =
          requireNonNull(block.graph().target().actions().legalForm(code, set.x().type()));
      if (form != code) {
        code = form;
        sources = sources.reversed();
      }
    }
    places.add(
        Task.Compute.of(new Alu(AluPatterns.comparison(code, "PRED_SET", ""), null, sources)));
  }
}
