package dev.lowtide.backend.r600.select;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.r600.code.Alu;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Appends tasks to a kernel, and knows where each value of the DAG is: a list of dwords, each a
 * register or a constant. So glue costs nothing, and code for a folded operand is just left unused.
 */
final class Places {
  private final R600Kernel kernel;
  private final Map<Value, List<Input>> dwords = new HashMap<>();

  private int node = MachineCode.NO_NODE;

  Places(R600Kernel kernel) {
    this.kernel = kernel;
  }

  R600Kernel kernel() {
    return kernel;
  }

  /** Notes that what follows is for a node, or after a terminator for its control flow. */
  void select(DagNode next) {
    node = next.id();
  }

  void add(Task task) {
    kernel.stretches().getLast().tasks().add(task.madeFor(node));
  }

  void define(Value value, List<? extends Input> inputs) {
    dwords.put(value, List.copyOf(inputs));
  }

  List<Input> dwords(Value value) {
    return requireNonNull(dwords.get(value));
  }

  Input of(Value value) {
    return dwords(value).getFirst();
  }

  /**
   * A float operand with its negation as a modifier, and its magnitude if the encoding has room.
   */
  Input floatSource(Value value, boolean mayTakeMagnitude) {
    boolean negated = value.node() instanceof FloatNegateNode;
    Value inner = negated ? value.node().operand(0) : value;
    boolean absolute = mayTakeMagnitude && inner.node() instanceof FloatAbsoluteNode;
    return negated || absolute
        ? new Input.Modified(of(absolute ? inner.node().operand(0) : inner), absolute, negated)
        : of(value);
  }

  Input.Register scalar() {
    return kernel.scalar(Variable.Kind.ORDINARY);
  }

  Input.Register compute(AluOp op, Input... sources) {
    Input.Register result = scalar();
    add(Task.Compute.of(new Alu(op, result, withinPorts(sources))));
    return result;
  }

  /**
   * A group can read only two halves of constants from the cache, so a third goes by a register.
   */
  List<Input> withinPorts(Input... sources) {
    List<Input> legal = new ArrayList<>(List.of(sources));
    if (legal.size() == 3
        && legal.stream().allMatch(source -> source.plain() instanceof Input.Cached)) {
      legal.set(2, compute(AluOp.MOV, legal.get(2)));
    }
    return legal;
  }

  void copy(Input.Register to, Input from) {
    add(Task.Compute.of(Alu.of(AluOp.MOV, to, from)));
  }

  Input.Register inRegister(Input input) {
    return input instanceof Input.Register register ? register : compute(AluOp.MOV, input);
  }

  /** The inputs in the first channels of a new GPR. The coalescer mostly makes them there. */
  List<Input.Register> inTuple(List<Input> inputs) {
    return inChannels(inputs, IntStream.range(0, inputs.size()).boxed().toList());
  }

  List<Input.Register> inChannels(List<Input> inputs, List<Integer> channels) {
    List<Input.Register> tuple = kernel.tuple(Variable.Kind.ORDINARY, channels.getLast() + 1);
    for (int index = 0; index < inputs.size(); index++) {
      copy(tuple.get(channels.get(index)), inputs.get(index));
    }
    return channels.stream().map(tuple::get).toList();
  }
}
