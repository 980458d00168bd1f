package dev.lowtide.dag.translate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Region;
import dev.lowtide.base.Shader;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Origin;
import dev.lowtide.dag.TargetLowering;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.BranchNode;
import dev.lowtide.dag.nodes.control.JumpNode;
import dev.lowtide.dag.nodes.control.PhiNode;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.prepare.PreparedFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds a kernel's blocks, their phis and terminators, and has the other instructions translated.
 */
public final class KernelTranslator {
  private final PreparedFunction kernel;
  private final GraphEditor editor;
  private final Map<BasicBlock, Block> blocks = new HashMap<>();
  private final Map<Block, List<BasicBlock>> predecessors = new HashMap<>();
  private final Translation translation;

  private KernelTranslator(PreparedFunction kernel, IrModule module, TargetLowering target) {
    this.kernel = kernel;
    IrFunction function = kernel.function();
    editor =
        new GraphEditor(
            new Graph(function.name(), function.location(), target, function.blocks().size(), 0));
    translation =
        new Translation(
            new Builder(editor, editor.graph().block(0), new Origin(function.location(), 0, 0)),
            function,
            module.globals(),
            module.isHsa());
  }

  /** The kernel's graph, in the editor that goes on to rewrite it. */
  public static GraphEditor translate(
      PreparedFunction kernel, IrModule module, TargetLowering target) {
    KernelTranslator translator = new KernelTranslator(kernel, module, target);
    translator.buildControlFlow();
    translator.buildNodes();
    return translator.editor;
  }

  private void buildControlFlow() {
    List<BasicBlock> sources = kernel.function().blocks();
    for (BasicBlock source : sources) {
      Block block = editor.graph().block(blocks.size());
      blocks.put(source, block);
      predecessors.put(block, new ArrayList<>());
    }
    sources.forEach(
        source -> source.successors().forEach(next -> predecessorsOf(next).add(source)));
    for (BasicBlock source : sources) {
      block(source)
          .setEdges(
              predecessorsOf(source).stream().map(this::block).toList(),
              source.successors().stream().map(this::block).toList());
    }
    editor.graph().setBody(Region.map(kernel.body(), this::block));
  }

  private void buildNodes() {
    Shader shader = translation.placement().shader();
    InstructionTranslator instructions = new InstructionTranslator(translation);
    for (BasicBlock source : kernel.function().blocks()) {
      translation.startBlock(block(source));
      if (source == kernel.function().entry() && shader != null) {
        ShaderTranslator.receive(translation, kernel.function(), shader);
      } else if (source == kernel.function().entry()) {
        translation.memory().loadParameters();
      }
      for (Instruction instruction : source.instructions()) {
        translation.startInstruction(instruction);
        Builder b = translation.builder();
        if (instruction.isPhi()) {
          translation.define(
              instruction, b.make(new PhiNode(), translation.type(instruction.type())));
        } else if (instruction.operation() instanceof Operation.Branch) {
          b.make(
              new BranchNode(),
              List.of(),
              List.of(translation.chain(), translation.value(instruction.operand(0))));
        } else if (instruction.isTerminator()) {
          if (shader != null && !instruction.operands().isEmpty()) {
            ShaderTranslator.leave(translation, instruction, shader);
          }
          b.make(new JumpNode(), List.of(), List.of(translation.chain()));
        } else {
          instructions.translate(instruction);
        }
      }
    }
    connectPhis();
    editor.graph().setLayout(translation.placement().layout());
    editor.removeUnreachable();
  }

  private void connectPhis() {
    for (BasicBlock source : kernel.function().blocks()) {
      for (Instruction phi : source.phis()) {
        List<Value> inputs = new ArrayList<>();
        for (BasicBlock predecessor : predecessorsOf(source)) {
          translation.startBlock(block(predecessor));
          translation.startInstruction(phi);
          inputs.add(translation.value(phi.incoming(predecessor)));
        }
        editor.connect((MergeNode) translation.value(phi).node(), inputs);
      }
    }
  }

  private Block block(BasicBlock source) {
    return requireNonNull(blocks.get(source));
  }

  private List<BasicBlock> predecessorsOf(BasicBlock source) {
    return requireNonNull(predecessors.get(block(source)));
  }
}
