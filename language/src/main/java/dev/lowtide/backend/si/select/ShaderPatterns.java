package dev.lowtide.backend.si.select;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.amdgpu.PackHalvesNode;
import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Opcodes;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.ShaderRegisters;
import dev.lowtide.base.Shader;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.control.ExportNode;
import dev.lowtide.dag.nodes.control.InputNode;
import dev.lowtide.dag.nodes.control.RetireNode;
import dev.lowtide.dag.nodes.control.ReturnNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a shader starts, exports and returns. */
final class ShaderPatterns {
  /** The last dword of a descriptor whose 64 lanes' dwords lie side by side. */
  private static final int SCRATCH_LAYOUT = 0xe8f000;

  /** An export of nothing to the target null, with the marks done and vm. */
  private static final int EMPTY_EXPORT = 9 << 4 | 1 << 11 | 1 << 12;

  private ShaderPatterns() {}

  static void addTo(Patterns patterns) {
    patterns.add(InputNode.class, _ -> true, (_, _) -> {});
    patterns.add(ExportNode.class, _ -> false, ShaderPatterns::export);
    patterns.add(RetireNode.class, _ -> false, ShaderPatterns::retire);
    patterns.add(ReturnNode.class, _ -> false, ShaderPatterns::leave);
    patterns.vector(
        PackHalvesNode.class,
        (node, s) ->
            s.vector()
                .emit(
                    Opcode.V_CVT_PKRTZ_F16_F32, s.floatSource(node.x()), s.floatSource(node.y())));
  }

  /** The registers of a shader's parameters; null for a kernel. */
  static @Nullable ShaderRegisters registers(Graph graph) {
    Shader shader = graph.layout().shader();
    return shader == null ? null : ShaderRegisters.of(shader);
  }

  private static Stream<InputNode> inputs(Graph graph) {
    return graph.block(0).nodes().stream()
        .filter(InputNode.class::isInstance)
        .map(InputNode.class::cast)
        .sorted(Comparator.comparingInt(InputNode::id));
  }

  /** Copies the inputs out of the registers that they arrive in. */
  static void receive(Graph graph, ShaderRegisters registers, Selection s) {
    for (InputNode node : inputs(graph).toList()) {
      Bank bank = node.isDivergenceSource() ? Bank.VECTOR : Bank.SCALAR;
      int number = registers.first().get(node.parameter()) + node.register();
      s.define(
          node.result(),
          s.out()
              .copied(
                  List.of(s.out().kernel().pinned(Variable.Kind.FIXED, bank, number, 1)), bank));
    }
  }

  /** A compute shader has the descriptor's first half in s[0:1], and any other its address. */
  static void describeScratch(ShaderRegisters registers, Emitter out) {
    Operand.Register descriptor = out.kernel().scratch();
    Operand.Register base = new Operand.Register(descriptor.variable(), 0, 2);
    Operand.Register given = out.kernel().pinned(Variable.Kind.FIXED, Bank.SCALAR, 0, 2);
    out.add(
        registers.shader().stage() == Shader.Stage.CS
            ? MachineInstruction.copy(base, given)
            : MachineInstruction.of(Opcodes.scalarLoad(8), List.of(base), List.of(given)));
    out.add(MachineInstruction.copy(descriptor.dword(2), Operand.Immediate.of(-1)));
    out.add(MachineInstruction.copy(descriptor.dword(3), Operand.Immediate.of(SCRATCH_LAYOUT)));
  }

  /** A shader gets no ids, but can count the lanes before its own. */
  static Operand lane(Selection s) {
    Operand all = Operand.Immediate.of(-1);
    return s.vector()
        .emit(
            Opcode.V_MBCNT_HI_U32_B32,
            all,
            s.vector().emit(Opcode.V_MBCNT_LO_U32_B32, all, Operand.Immediate.of(0)));
  }

  private static void export(ExportNode node, Selection s) {
    ExportNode.Destination to = node.destination();
    int fields =
        to.code() << 4
            | (to.compressed() ? 1 << 10 : 0)
            | (to.done() ? 1 << 11 : 0)
            | (to.validMask() ? 1 << 12 : 0);
    List<Operand> sources = new ArrayList<>();
    for (int source : node.swizzle()) {
      if (source != ExportNode.MASKED) {
        fields |= to.compressed() ? 3 << (2 * sources.size()) : 1 << sources.size();
      }
      sources.add(
          source == ExportNode.MASKED
              ? new Operand.Undefined()
              : s.inVectorRegisters(node.dwords().get(source)));
    }
    s.out().add(new MachineInstruction(Opcode.EXP, List.of(), sources, fields, false));
  }

  /**
   * A wave of pixels that are all killed has skipped its exports, and the hardware waits for one.
   */
  private static void retire(RetireNode node, Selection s) {
    Emitter out = s.out();
    out.add(
        MachineInstruction.copy(
            out.kernel().exec(), WavePatterns.nonZeroLanes(node.dwords().getFirst(), s)));
    if (requireNonNull(out.kernel().layout().shader()).stage() == Shader.Stage.PS) {
      MachineBlock survivors = new MachineBlock();
      List<MachineBlock> head = List.of(out.block());
      out.add(Opcode.S_CBRANCH_EXECNZ, List.of(), new Operand.Label(survivors));
      out.start(new MachineBlock(), head, head);
      out.add(
          new MachineInstruction(
              Opcode.EXP,
              List.of(),
              Collections.nCopies(4, new Operand.Undefined()),
              EMPTY_EXPORT,
              false));
      out.add(MachineInstruction.control(Opcode.S_ENDPGM, 0));
      out.start(survivors, head, head);
    }
  }

  /** An SGPR takes the first lane's value. The driver's code finds nothing under way. */
  private static void leave(ReturnNode node, Selection s) {
    Emitter out = s.out();
    List<Shader.Field> fields = requireNonNull(out.kernel().layout().shader()).result();
    Map<Bank, Integer> taken = new EnumMap<>(Bank.class);
    List<Operand> registers = new ArrayList<>();
    for (Value dword : node.dwords()) {
      Bank bank = fields.get(registers.size()).isScalar() ? Bank.SCALAR : Bank.VECTOR;
      Operand.Register to =
          out.kernel().pinned(Variable.Kind.FIXED, bank, taken.merge(bank, 1, Integer::sum) - 1, 1);
      Operand from = s.dwords(dword).getFirst();
      out.add(
          bank == Bank.SCALAR && from.isIn(Bank.VECTOR)
              ? MachineInstruction.of(Opcode.V_READFIRSTLANE_B32, List.of(to), List.of(from))
              : MachineInstruction.copy(to, from));
      registers.add(to);
    }
    out.add(MachineInstruction.control(Opcode.S_WAITCNT, 0));
    out.add(MachineInstruction.of(Opcode.RETURN, List.of(), registers));
  }
}
