package dev.lowtide.ir;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Shader;
import dev.lowtide.base.SourceLocation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** LLVM's calling conventions for shaders. */
public final class Shaders {
  private static final int SI_SCALARS = 44;
  private static final int SI_VECTORS = 136;
  private static final int R600_CHANNELS = 4 * 33;

  /** s[0:1] lead to the scratch memory. */
  private static final int SI_RESERVED_SCALARS = 2;

  private Shaders() {}

  /** The stage of a calling convention, or null if that is not a shader's. */
  static Shader.@Nullable Stage stage(String convention) {
    for (Shader.Stage stage : Shader.Stage.values()) {
      if (convention.equals("amdgpu_" + stage.name().toLowerCase(Locale.ROOT))) {
        return stage;
      }
    }
    return null;
  }

  /**
   * The registers of a shader; null for any other function.
   *
   * @throws InputException if the GPU has no registers for its signature
   */
  public static @Nullable Shader of(IrFunction function, Gpu gpu) {
    Shader.Stage stage = stage(function.callingConvention());
    if (stage == null) {
      return null;
    }
    Set<IrValue> used = needed(function);
    if (gpu == Gpu.R600 && !suitsR600(function)) {
      throw unsupported(
          function,
          "on R600, a shader returns void and its parameters are '<4 x float> inreg' or '<4 x i32> inreg'");
    }
    Parameter idle = gpu == Gpu.SI ? idlePixelInput(function) : null;
    List<Shader.Input> inputs = new ArrayList<>();
    for (Parameter parameter : function.parameters()) {
      if (parameter.attributes().pointee() != null) {
        throw unsupported(function, "a shader's parameter cannot be passed by reference");
      }
      if (parameter.type().scalar() instanceof IrType.PointerType
          && !takesMemory(parameter.type())
          && used.contains(parameter)) {
        throw unsupported(function, "a launch cannot give a shader a " + parameter.type());
      }
      boolean isScalar = gpu == Gpu.SI && parameter.attributes().has(Parameter.Kind.INREG);
      List<Shader.Field> fields =
          fields(parameter.type(), parameter.attributes(), _ -> isScalar, gpu, function.location());
      if (fields.isEmpty()) {
        throw unsupported(function, "a shader's parameter cannot be empty");
      }
      if (parameter.type().isAggregate() && stage == Shader.Stage.PS && !isScalar) {
        throw unsupported(
            function,
            "a pixel shader's struct or array must be 'inreg', since the hardware computes its other inputs");
      }
      if (parameter.equals(idle)) {
        // Fields without bits tell the emulator that a compiler may have put a pair in their place.
        fields =
            Collections.nCopies(fields.size(), new Shader.Field(0, 0, Shader.Fill.JUNK, false));
      }
      inputs.add(new Shader.Input(fields, used.contains(parameter)));
    }
    List<Shader.Field> result =
        resultFields(function.returnType(), function.returnAttributes(), function.location());
    requireRoom(
        function,
        gpu,
        inputs.stream().flatMap(input -> input.fields().stream()).toList(),
        SI_RESERVED_SCALARS);
    requireRoom(function, gpu, result, 0);
    return new Shader(stage, inputs, result, function.numberIn("InitialPSInputAddr"));
  }

  /** On SI, a pixel shader's input 0, if no live code reads it and no attribute keeps it. */
  public static @Nullable Parameter idlePixelInput(IrFunction function) {
    if (stage(function.callingConvention()) != Shader.Stage.PS
        || (function.numberIn("InitialPSInputAddr") & 1) != 0) {
      return null;
    }
    return function.parameters().stream()
        .filter(parameter -> !parameter.attributes().has(Parameter.Kind.INREG))
        .findFirst()
        .filter(first -> !needed(function).contains(first))
        .orElse(null);
  }

  /** SI returns floats of up to 32 bits in VGPRs, and all else in SGPRs. */
  public static List<Shader.Field> resultFields(
      IrType type, Parameter.Attributes attributes, SourceLocation location) {
    return type.equals(IrType.VOID)
        ? List.of()
        : fields(
            type,
            attributes,
            scalar -> !(scalar instanceof IrType.FloatType real && real.bits() <= Integer.SIZE),
            Gpu.SI,
            location);
  }

  /** Each member of a value takes registers of its own, however narrow it is. */
  public static List<Shader.Field> fields(
      IrType type,
      Parameter.Attributes attributes,
      Predicate<IrType> isScalar,
      Gpu gpu,
      SourceLocation location) {
    record Member(IrType type, long offset) {}
    var layout = new DataLayout(gpu);
    Shader.Fill fill =
        attributes.has(Parameter.Kind.SIGNEXT)
            ? Shader.Fill.SIGN
            : attributes.has(Parameter.Kind.ZEROEXT) ? Shader.Fill.ZEROS : Shader.Fill.JUNK;
    List<Shader.Field> fields = new ArrayList<>();
    Deque<Member> pending = new ArrayDeque<>(List.of(new Member(type, 0)));
    while (!pending.isEmpty()) {
      Member next = pending.pop();
      IrType part = next.type();
      if (part.memberCount() + fields.size() > SI_SCALARS + SI_VECTORS
          || (part instanceof IrType.VectorType && layout.bits(part.scalar()) % 8 != 0)
          || (part instanceof IrType.PointerType(int space)
              && space > AddressSpace.CONSTANT_32_BIT)) {
        throw new InputException(location, "unsupported: a shader that takes or returns " + type);
      }
      if (part.isAggregate() || part instanceof IrType.VectorType) {
        for (int index = part.memberCount() - 1; index >= 0; index--) {
          pending.push(new Member(part.member(index), next.offset() + layout.offset(part, index)));
        }
        continue;
      }
      for (int bit = 0; bit < layout.bits(part); bit += 32) {
        fields.add(
            new Shader.Field(
                (int) next.offset() + bit / 8,
                Math.min(32, layout.bits(part) - bit),
                part.equals(IrType.HALF)
                    ? Shader.Fill.FLOAT
                    : part.equals(IrType.BFLOAT) ? Shader.Fill.BELOW : fill,
                isScalar.test(part)));
      }
    }
    return fields;
  }

  /** Whether a launch gives memory for a shader's parameter of this type, rather than numbers. */
  public static boolean takesMemory(IrType type) {
    return type instanceof IrType.PointerType(int space)
        && (space <= AddressSpace.CONSTANT || space == AddressSpace.CONSTANT_32_BIT)
        && space != AddressSpace.REGION;
  }

  static boolean suitsR600(IrFunction shader) {
    return shader.returnType().equals(IrType.VOID)
        && shader.parameters().stream()
            .allMatch(
                parameter ->
                    parameter.attributes().has(Parameter.Kind.INREG)
                        && parameter.type().lanes() % 4 == 0
                        && (parameter.type().scalar().equals(IrType.FLOAT)
                            || parameter.type().scalar().equals(IrType.I32)));
  }

  private static void requireRoom(
      IrFunction function, Gpu gpu, List<Shader.Field> fields, int reservedScalars) {
    long scalars = fields.stream().filter(Shader.Field::isScalar).count();
    if (scalars + reservedScalars > SI_SCALARS
        || fields.size() - scalars > (gpu == Gpu.SI ? SI_VECTORS : R600_CHANNELS)) {
      throw unsupported(
          function,
          "the parameters or the result of "
              + function
              + " take more registers than its calling convention has");
    }
  }

  /** The values from which a function's effects and its result are computed. */
  private static Set<IrValue> needed(IrFunction function) {
    Deque<IrValue> pending = new ArrayDeque<>();
    for (BasicBlock block : function.blocks()) {
      block.instructions().stream().filter(Shaders::mayHaveEffect).forEach(pending::push);
    }
    Set<IrValue> needed = new HashSet<>();
    while (!pending.isEmpty()) {
      IrValue value = pending.pop();
      if (!(value instanceof Constant)
          && needed.add(value)
          && value instanceof Instruction instruction) {
        instruction.operands().forEach(pending::push);
      }
    }
    return needed;
  }

  private static boolean mayHaveEffect(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.Load load -> load.access().isVolatile() || load.access().isAtomic();
      case Operation.AtomicRmw _, Operation.CompareExchange _ -> true;
      case Operation.Call call ->
          !call.callee().isIntrinsic()
              || call.intrinsic().contains(".atomic.")
              || instruction.type().equals(IrType.VOID)
              || instruction.operands().stream()
                  .anyMatch(operand -> operand.type().scalar() instanceof IrType.PointerType);
      default -> instruction.type().equals(IrType.VOID);
    };
  }

  private static InputException unsupported(IrFunction function, String what) {
    return new InputException(function.location(), "unsupported: " + what);
  }
}
