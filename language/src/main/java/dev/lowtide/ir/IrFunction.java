package dev.lowtide.ir;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function, or the declaration of one. Functions compare by identity. */
public final class IrFunction {
  private final String name;
  private final String intrinsic;
  private final String callingConvention;
  private final IrType returnType;
  private final List<Parameter> parameters;
  private final SourceLocation location;
  private final Map<String, String> attributes = new LinkedHashMap<>();
  private final Map<String, List<String>> metadata = new HashMap<>();
  private final List<BasicBlock> blocks = new ArrayList<>();
  private Parameter.Attributes returnAttributes = Parameter.Attributes.NONE;
  private List<Integer> requiredGroupSize = List.of();
  private @Nullable InputException unsupported;

  /** Makes a declaration; adding to {@link #blocks} makes it a definition. */
  public IrFunction(
      String name,
      String callingConvention,
      IrType returnType,
      List<Parameter> parameters,
      SourceLocation location) {
    this.name = name;
    this.intrinsic = IntrinsicNames.baseName(name);
    this.callingConvention = callingConvention;
    this.returnType = returnType;
    this.parameters = List.copyOf(parameters);
    this.location = location;
  }

  /** The name without its {@code @}. */
  public String name() {
    return name;
  }

  /** An intrinsic's name without type suffixes, such as {@code llvm.fma}; otherwise empty. */
  public String intrinsic() {
    return intrinsic;
  }

  public boolean isIntrinsic() {
    return !intrinsic.isEmpty();
  }

  /** The keyword, such as {@code amdgpu_kernel} or {@code amdgpu_ps}; empty for the default. */
  public String callingConvention() {
    return callingConvention;
  }

  public boolean isKernel() {
    return callingConvention.equals("amdgpu_kernel") || callingConvention.equals("spir_kernel");
  }

  public boolean isShader() {
    return Shaders.stage(callingConvention) != null;
  }

  /** Whether a launch can start it. */
  public boolean isEntry() {
    return isKernel() || isShader();
  }

  public IrType returnType() {
    return returnType;
  }

  public Parameter.Attributes returnAttributes() {
    return returnAttributes;
  }

  public void setReturnAttributes(Parameter.Attributes attributes) {
    returnAttributes = attributes;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  public SourceLocation location() {
    return location;
  }

  /** The string attributes, such as {@code amdgpu-flat-work-group-size}, in their order. */
  public Map<String, String> attributes() {
    return attributes;
  }

  /** The members of each node that {@link SourceParameter#METADATA} names, as text. */
  public Map<String, List<String>> metadata() {
    return metadata;
  }

  /** The three sizes of {@code !reqd_work_group_size}, or none. */
  public List<Integer> requiredGroupSize() {
    return requiredGroupSize;
  }

  public void setRequiredGroupSize(List<Integer> sizes) {
    requiredGroupSize = List.copyOf(sizes);
  }

  /**
   * How arithmetic on {@code type} treats denormals. Half follows double, as in LLVM, and bfloat
   * follows float. The mode is a register of the wave, so that of a kernel also holds in the
   * functions that it calls.
   */
  public DenormalMode denormalMode(IrType.FloatType type, Gpu gpu) {
    String mode = attributes.getOrDefault("denormal-fp-math", "ieee");
    if (type.bits() != 32 && !type.isBrain()) {
      // R600 only converts halves, and no mode makes that flush.
      return DenormalMode.parse(type.bits() == 16 && gpu == Gpu.R600 ? "ieee" : mode);
    }
    return gpu.alwaysFlushesDenormals()
        ? DenormalMode.FLUSH
        : DenormalMode.parse(attributes.getOrDefault("denormal-fp-math-f32", mode));
  }

  public boolean isDeclaration() {
    return blocks.isEmpty() && unsupported == null;
  }

  /**
   * The blocks, the entry first; passes edit this list in place. Some may be unreachable.
   *
   * @throws InputException if the function is {@link #unsupported}
   */
  public List<BasicBlock> blocks() {
    if (unsupported != null) {
      throw unsupported;
    }
    return blocks;
  }

  public BasicBlock entry() {
    return blocks().getFirst();
  }

  /** Why the body cannot be used, if so. It concerns only the kernels that reach this function. */
  public @Nullable InputException unsupported() {
    return unsupported;
  }

  public void markUnsupported(InputException reason) {
    unsupported = reason;
    blocks.clear();
  }

  /** A copy with parameters, blocks and instructions of its own. Callees and globals are shared. */
  public IrFunction copy() {
    Map<IrValue, IrValue> values = new HashMap<>();
    List<Parameter> newParameters = new ArrayList<>();
    for (Parameter old : parameters) {
      newParameters.add(new Parameter(old.index(), old.type(), old.name(), old.attributes()));
      values.put(old, newParameters.getLast());
    }
    IrFunction copy = new IrFunction(name, callingConvention, returnType, newParameters, location);
    copy.attributes.putAll(attributes);
    copy.metadata.putAll(metadata);
    copy.returnAttributes = returnAttributes;
    copy.requiredGroupSize = requiredGroupSize;
    copy.blocks.addAll(copyBlocks(values, Instruction::copy));
    return copy;
  }

  /**
   * Copies of the blocks, in order, that refer to each other.
   *
   * @param values what stands for each parameter; gains the copy of each instruction
   */
  public List<BasicBlock> copyBlocks(
      Map<IrValue, IrValue> values, UnaryOperator<Instruction> copier) {
    Map<BasicBlock, BasicBlock> copies = new LinkedHashMap<>();
    for (BasicBlock block : blocks()) {
      BasicBlock copy = new BasicBlock(block.name());
      copies.put(block, copy);
      for (Instruction instruction : block.instructions()) {
        copy.instructions().add(copier.apply(instruction));
        values.put(instruction, copy.instructions().getLast());
      }
    }
    for (BasicBlock copy : copies.values()) {
      for (Instruction instruction : copy.instructions()) {
        instruction
            .operands()
            .replaceAll(old -> old instanceof Constant ? old : values.getOrDefault(old, old));
        instruction.blocks().replaceAll(old -> requireNonNull(copies.get(old)));
      }
    }
    return new ArrayList<>(copies.values());
  }

  /** The high half of the address that a constant pointer of 32 bits stands for on SI. */
  public int highAddressBits() {
    return numberIn("amdgpu-32bit-address-high-bits");
  }

  /** The value of an attribute, or 0 if the function lacks it. */
  int numberIn(String attribute) {
    String text = attributes().getOrDefault(attribute, "0");
    try {
      return Long.decode(text).intValue();
    } catch (NumberFormatException e) {
      throw new InputException(location(), attribute + " must be a number, not '" + text + "'");
    }
  }

  @Override
  public String toString() {
    return "@" + name;
  }
}
