package dev.lowtide.backend.r600.code;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Shader;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.KernelLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A kernel's tasks and variables. Register {@code 4g + c} is channel {@code c} of GPR {@code g}.
 */
public final class R600Kernel {
  public static final int CHANNELS = 4;

  /** A SIMD's 256 GPRs, less two sets of four clause temporaries. */
  private static final int SHARED_GPRS = 248;

  /** A wave's 128, less one such set. */
  private static final int OWN_GPRS = 124;

  private final String name;
  private final SourceLocation location;
  private final KernelLayout layout;
  private int spills;
  private final List<Stretch> stretches = new ArrayList<>();
  private final List<Variable> variables = new ArrayList<>();
  private final int gprLimit;
  private int scratchElements;

  public R600Kernel(String name, SourceLocation location, KernelLayout layout, boolean hasBarrier) {
    int waves = hasBarrier ? Math.ceilDiv(layout.maximumGroupSize(), 64) : 1;
    gprLimit = Math.min(OWN_GPRS, SHARED_GPRS / waves);
    this.name = name;
    this.location = location;
    this.layout = layout;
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

  /** The most GPRs that it may take. Waves that meet at a barrier must all fit one SIMD. */
  public int gprLimit() {
    return gprLimit;
  }

  public List<Stretch> stretches() {
    return Collections.unmodifiableList(stretches);
  }

  public Stretch append(int loopDepth) {
    stretches.add(new Stretch(loopDepth));
    return stretches.getLast();
  }

  public List<Variable> variables() {
    return Collections.unmodifiableList(variables);
  }

  /** A dword in whichever channel suits the packer. */
  public Input.Register scalar(Variable.Kind kind) {
    return new Input.Register(variable(kind, 1, 1), 0);
  }

  /** Channels of one GPR, from X on. */
  public List<Input.Register> tuple(Variable.Kind kind, int size) {
    Variable variable = variable(kind, size, CHANNELS);
    return IntStream.range(0, size)
        .mapToObj(channel -> new Input.Register(variable, channel))
        .toList();
  }

  public Input.Register pinned(Variable.Kind kind, int gpr, int channel) {
    Input.Register register = scalar(kind);
    register.variable().setRegister(CHANNELS * gpr + channel);
    return register;
  }

  private Variable variable(Variable.Kind kind, int size, int alignment) {
    variables.add(new Variable(variables.size(), Bank.VECTOR, size, alignment, kind));
    return variables.getLast();
  }

  /** The GPRs from T0 on that hold something at the start: the ids, or a shader's inputs. */
  public int inputGprs() {
    Shader shader = layout.shader();
    return Math.max(
        2, shader == null ? 0 : shader.registersBefore(shader.inputs().size()) / CHANNELS);
  }

  /** A work-item's scratch memory, in elements of four dwords. */
  public int scratchElements() {
    return scratchElements;
  }

  /** Takes more scratch elements, and returns the first. */
  public int takeScratch(int elements) {
    scratchElements += elements;
    // An instruction has 12 bits for the size of the array.
    if (scratchElements > 1 << 12) {
      throw new InputException(
          location,
          "kernel "
              + name
              + " needs "
              + scratchElements
              + " elements of scratch memory, and R600 has 4096");
    }
    return scratchElements - elements;
  }
}
