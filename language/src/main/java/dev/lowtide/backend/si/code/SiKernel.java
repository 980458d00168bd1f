package dev.lowtide.backend.si.code;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.KernelLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel's machine code, from selection to the end of register allocation. */
public final class SiKernel {
  private final String name;
  private final SourceLocation location;
  private final KernelLayout layout;
  private int spills;
  private final KernelInputs inputs;
  private final List<MachineBlock> blocks = new ArrayList<>();
  private final List<Variable> variables = new ArrayList<>();
  private final Operand.Register exec =
      pinned(Variable.Kind.RESERVED, Bank.SCALAR, Operand.EXEC, 2);
  private final Operand.@Nullable Register scratch;
  private int privateBytes;

  public SiKernel(String name, SourceLocation location, KernelLayout layout, KernelInputs inputs) {
    this.name = name;
    this.location = location;
    this.layout = layout;
    this.inputs = inputs;
    privateBytes = layout.privateBytes();
    scratch =
        inputs.scratch()
            ? pinned(Variable.Kind.RESERVED, Bank.SCALAR, inputs.scratchRegister(), 4)
            : null;
  }

  /** How many instructions save a register for lack of room. */
  public int spills() {
    return spills;
  }

  public void countSpill() {
    spills++;
  }

  public String name() {
    return name;
  }

  public SourceLocation location() {
    return location;
  }

  public KernelLayout layout() {
    return layout;
  }

  public KernelInputs inputs() {
    return inputs;
  }

  public List<MachineBlock> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  public void append(MachineBlock block, int loopDepth) {
    block.place(blocks.size(), loopDepth);
    blocks.add(block);
  }

  /** By {@linkplain Variable#id id}. */
  public List<Variable> variables() {
    return Collections.unmodifiableList(variables);
  }

  public Operand.Register variable(Variable.Kind kind, Bank bank, int size) {
    int alignment = bank == Bank.SCALAR ? Math.min(Integer.highestOneBit(2 * size - 1), 4) : 1;
    variables.add(new Variable(variables.size(), bank, size, alignment, kind));
    return new Operand.Register(variables.getLast(), 0, size);
  }

  public Operand.Register pinned(Variable.Kind kind, Bank bank, int register, int size) {
    Operand.Register whole = variable(kind, bank, size);
    whole.variable().setRegister(register);
    return whole;
  }

  public Operand.Register exec() {
    return exec;
  }

  /** The descriptor of the wave's scratch memory, which the inputs must include. */
  public Operand.Register scratch() {
    return requireNonNull(scratch);
  }

  /** A work-item's stack and spill slots. */
  public int privateBytes() {
    return privateBytes;
  }

  public void growPrivateBytes(int bytes) {
    privateBytes += bytes;
  }
}
