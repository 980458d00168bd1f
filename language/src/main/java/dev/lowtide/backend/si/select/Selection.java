package dev.lowtide.backend.si.select;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Opcodes;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Divergence;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where each value of the DAG is: a list of dwords, each a register or a constant. So glue nodes
 * cost nothing, and a pattern that folds an operand's node just leaves that node's code unused.
 *
 * <p>A node is scalar if it is uniform, has a scalar form and has scalar operands. An i1 is always
 * a 64-bit lane mask: all ones or zero if scalar, and otherwise meaningless for inactive lanes.
 */
final class Selection {
  private final Emitter out;
  private final VectorEmitter vector;
  private final Divergence divergence;
  private final BitSet vectorNodes = new BitSet();
  private final Map<Value, List<Operand>> places = new HashMap<>();
  private final Map<Value, Operand.Register> conditions = new HashMap<>();

  Selection(Graph graph, Emitter out) {
    this.out = out;
    vector = new VectorEmitter(out);
    divergence = Divergence.of(graph);
    EarlyLoads early = new EarlyLoads(graph);
    Deque<DagNode> pending = new ArrayDeque<>();
    for (Block block : graph.blocks()) {
      block.nodes().stream()
          .filter(
              node ->
                  divergence.isDivergent(node)
                      || !(Patterns.ALL.hasScalarForm(node) || early.contains(node)))
          .forEach(pending::add);
    }
    while (!pending.isEmpty()) {
      DagNode node = pending.pop();
      if (isScalar(node) && !node.isAlwaysUniform()) {
        vectorNodes.set(node.id());
        node.results().stream()
            .filter(result -> result.type() != ValueType.CHAIN)
            .forEach(result -> result.uses().forEach(use -> pending.push(use.user())));
      }
    }
  }

  Emitter out() {
    return out;
  }

  VectorEmitter vector() {
    return vector;
  }

  boolean isDivergent(DagNode node) {
    return divergence.isDivergent(node);
  }

  boolean isScalar(DagNode node) {
    return !vectorNodes.get(node.id());
  }

  static int size(Value value) {
    return value.type() == ValueType.I1 ? 2 : value.type().totalBits() / 32;
  }

  void define(Value value, List<Operand> dwords) {
    places.put(value, dwords);
  }

  void define(Value value, Operand whole) {
    define(value, Emitter.dwords(whole));
  }

  /** Defines a scalar i1 that has just been put in SCC. */
  void defineCondition(Value value, Operand.Register scc) {
    Operand.Register mask = out.mask();
    // Unlike other scalar instructions, a select leaves SCC as it is.
    out.block()
        .instructions()
        .add(
            MachineInstruction.of(
                    Opcode.S_CSELECT_B64,
                    List.of(mask),
                    List.of(new Operand.Immediate(-1, 2), new Operand.Immediate(0, 2), scc))
                .madeFor(out.node()));
    define(value, mask);
    conditions.put(value, scc);
  }

  List<Operand> dwords(Value value) {
    return requireNonNull(places.get(value));
  }

  /** A value of one or two dwords as an operand. */
  Operand source(Value value) {
    return out.source(dwords(value));
  }

  /** A float operand, with the negations and magnitudes around it as modifiers. */
  Operand floatSource(Value value) {
    boolean negated = value.node() instanceof FloatNegateNode;
    Value inner = negated ? value.node().operand(0) : value;
    boolean absolute = inner.node() instanceof FloatAbsoluteNode;
    Operand plain = source(absolute ? inner.node().operand(0) : inner);
    if (plain instanceof Operand.Register && (negated || absolute)) {
      return new Operand.Modified(plain, absolute, negated);
    }
    return source(value);
  }

  Operand.Register inVectorRegisters(Value value) {
    return out.inRegisters(dwords(value), Bank.VECTOR);
  }

  /** Puts a uniform i1 in SCC, unless it is still there. */
  Operand.Register inScc(Value condition) {
    Operand.Register scc = conditions.get(condition);
    if (scc != null && out.holds(scc)) {
      return scc;
    }
    scc = out.scc();
    if (!isScalar(condition.node())) {
      out.scalar(
          Opcode.S_AND_B64, List.of(out.mask(), scc), out.kernel().exec(), source(condition));
    } else if (condition.node() instanceof SetConditionNode test) {
      out.scalar(
          Opcodes.scalarCompare(test.code()), List.of(scc), source(test.x()), source(test.y()));
    } else {
      out.scalar(
          Opcodes.scalarCompare(Condition.NE),
          List.of(scc),
          out.source(dwords(condition).subList(0, 1)),
          Operand.Immediate.of(0));
    }
    conditions.put(condition, scc);
    return scc;
  }
}
