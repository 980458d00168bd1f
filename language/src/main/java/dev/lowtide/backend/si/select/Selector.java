package dev.lowtide.backend.si.select;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.MachineStep;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.KernelInputs;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.ShaderRegisters;
import dev.lowtide.backend.si.code.SiKernel;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.nodes.control.LaunchValueNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Selects a whole kernel: its prologue, its body and its end, less what turns out to be unused. */
public final class Selector {
  private Selector() {}

  /** Selects a legal graph. With {@code spills}, it sets scratch memory up even without a stack. */
  public static SiKernel select(Graph graph, boolean spills) {
    List<LaunchValueNode> launchValues =
        graph.block(0).nodes().stream()
            .filter(LaunchValueNode.class::isInstance)
            .sorted(Comparator.comparingInt(DagNode::id))
            .map(LaunchValueNode.class::cast)
            .toList();
    Set<LaunchValue> wanted = EnumSet.noneOf(LaunchValue.class);
    launchValues.forEach(node -> wanted.add(node.attributes()));
    ShaderRegisters shader = ShaderPatterns.registers(graph);
    KernelInputs inputs =
        new KernelInputs(spills || accesses(graph, Space.PRIVATE), wanted, shader);
    SiKernel kernel = new SiKernel(graph.getName(), graph.location(), graph.layout(), inputs);
    Emitter out = new Emitter(kernel);
    Selection selection = new Selection(graph, out);

    if (inputs.scratch()) {
      if (shader != null) {
        ShaderPatterns.describeScratch(shader, out);
      }
      addWaveOffset(out);
    }
    if (shader != null) {
      ShaderPatterns.receive(graph, shader, selection);
    }
    launchValues.forEach(
        node ->
            selection.define(
                node.result(),
                shader != null && node.isDivergenceSource()
                    ? ShaderPatterns.lane(selection)
                    : launchValue(node, out)));
    if (accesses(graph, Space.LOCAL)) {
      // M0 limits LDS addresses.
      out.add(
          MachineInstruction.copy(
              kernel.pinned(Variable.Kind.RESERVED, Bank.SCALAR, Operand.M0, 1),
              Operand.Immediate.of(-1)));
    }
    new ControlFlowEmitter(selection).emit(graph.body());
    MachineStep.removeUnused(kernel.blocks().stream().map(MachineBlock::instructions).toList());
    kernel.blocks().forEach(block -> LocalPairs.merge(kernel, block));
    // A shader that returns a value runs on into code of the driver's.
    if (shader == null || shader.shader().result().isEmpty()) {
      dropLastRestores(kernel);
      out.add(MachineInstruction.control(Opcode.S_ENDPGM, 0));
    }
    return kernel;
  }

  /** Lanes that only have the end before them need not be woken. */
  private static void dropLastRestores(SiKernel kernel) {
    for (MachineBlock block : kernel.blocks().reversed()) {
      if (!block.instructions().stream()
          .allMatch(
              instruction ->
                  instruction.isCopy() && instruction.written().contains(kernel.exec()))) {
        return;
      }
      block.instructions().clear();
    }
  }

  private static boolean accesses(Graph graph, Space space) {
    return graph.blocks().stream()
        .anyMatch(
            block ->
                block.has(
                    node -> node instanceof MemoryNode memory && memory.access().space() == space));
  }

  /** Points the scratch descriptor at this wave's part. */
  private static void addWaveOffset(Emitter out) {
    Operand.Register base = out.kernel().scratch();
    Operand offset =
        out.kernel()
            .pinned(
                Variable.Kind.FIXED, Bank.SCALAR, out.kernel().inputs().waveOffsetRegister(), 1);
    Operand.Register carry = out.scc();
    out.scalar(Opcode.S_ADD_U32, List.of(base.dword(0), carry), base.dword(0), offset);
    out.scalar(
        Opcode.S_ADDC_U32, List.of(base.dword(1)), base.dword(1), Operand.Immediate.of(0), carry);
  }

  /** Copies a value out of the register that it arrives in, so that it can move or be spilled. */
  private static Operand launchValue(LaunchValueNode node, Emitter out) {
    LaunchValue value = node.attributes();
    boolean ofVariables = value == LaunchValue.VARIABLE_POINTER;
    if (value == LaunchValue.CONSTANT_POINTER || ofVariables) {
      return out.copied(
          List.of(
              new Operand.TableAddress(ofVariables, false),
              new Operand.TableAddress(ofVariables, true)),
          Bank.SCALAR);
    }
    Bank bank = node.isDivergenceSource() ? Bank.VECTOR : Bank.SCALAR;
    int register =
        bank == Bank.VECTOR ? value.dimension() : out.kernel().inputs().scalarRegister(value);
    return out.copied(
        Emitter.dwords(
            out.kernel()
                .pinned(Variable.Kind.FIXED, bank, register, Selection.size(node.result()))),
        bank);
  }
}
