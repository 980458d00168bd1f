package dev.lowtide.dag.translate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Shader;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.KernelLayout;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.Shaders;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a kernel's parameters, variables and stack slots their addresses, as it meets them. */
final class Placement {
  private static final int MAXIMUM_PRIVATE_BYTES = 1 << 17;
  private static final int MAXIMUM_CONSTANT_BYTES = 1 << 26;

  private final IrFunction function;
  private final DataLayout layout;
  private final List<Integer> argumentOffsets = new ArrayList<>();
  private final int implicitOffset;
  private final @Nullable Shader shader;
  private final Map<GlobalVariable, Integer> offsets = new HashMap<>();
  private final TableWriter tables;
  private final TableWriter variables;
  private final Set<GlobalVariable> shared;

  /** Constants that have a place but no bytes yet. They may point to each other. */
  private final Deque<GlobalVariable> unwritten = new ArrayDeque<>();

  private int localBytes;
  private int privateBytes;

  Placement(IrFunction function, List<GlobalVariable> globals, DataLayout layout) {
    this.function = function;
    this.layout = layout;
    tables = new TableWriter(layout, this::place);
    variables = new TableWriter(layout, this::place);
    // Mesa applies no relocation on R600, so no code there could find a variable.
    shared =
        new LinkedHashSet<>(layout.gpu() == Gpu.SI ? SharedVariables.among(globals) : List.of());
    shader = Shaders.of(function, layout.gpu());
    int first = KernelLayout.firstArgumentOffset(layout.gpu());
    long end = 0;
    for (Parameter parameter : function.parameters()) {
      IrType pointee = parameter.attributes().pointee();
      IrType type = pointee == null ? parameter.type() : pointee;
      int stated = pointee == null ? 0 : parameter.attributes().alignment();
      long offset = DataLayout.alignUp(end, stated == 0 ? layout.alignment(type) : stated);
      argumentOffsets.add(first + (int) offset);
      end = within(offset + layout.allocationSize(type), 1 << 16, "arguments", function.location());
    }
    implicitOffset = first + (int) DataLayout.alignUp(end, 4);
  }

  int offset(Parameter parameter) {
    return argumentOffsets.get(parameter.index());
  }

  @Nullable Shader shader() {
    return shader;
  }

  int implicitOffset() {
    return implicitOffset;
  }

  /** Whether it is among the {@link SharedVariables}. */
  boolean isShared(GlobalVariable global) {
    return shared.contains(global);
  }

  /**
   * The place of a variable in local memory, among the shared ones, or among the constant tables.
   */
  int offset(GlobalVariable global) {
    if (isShared(global) && !offsets.containsKey(global)) {
      shared.forEach(this::place);
    }
    int offset = place(global);
    while (!unwritten.isEmpty()) {
      GlobalVariable next = unwritten.remove();
      (isShared(next) ? variables : tables)
          .write(requireNonNull(next.initializer()), place(next), next);
    }
    return offset;
  }

  /** The size of the kernel's local variables, which all have their places afterwards. */
  int allLocalBytes() {
    Reach.instructions(function)
        .flatMap(user -> user.operands().stream())
        .forEach(
            operand -> {
              if (operand instanceof GlobalVariable global
                  && global.addressSpace() == AddressSpace.LOCAL) {
                place(global);
              }
            });
    return localBytes;
  }

  private int place(GlobalVariable global) {
    Integer known = offsets.get(global);
    if (known != null) {
      return known;
    }
    Constant initializer = global.initializer();
    long size = layout.allocationSize(global.valueType());
    int offset;
    if (global.addressSpace() == AddressSpace.LOCAL) {
      if (shader != null && shader.stage() != Shader.Stage.CS) {
        throw new InputException(
            global.location(), "local variables are not supported in graphics shaders");
      }
      offset = (int) DataLayout.alignUp(localBytes, layout.alignment(global));
      localBytes =
          within(
              offset + size, layout.gpu().chip().localBytes(), "local memory", global.location());
    } else if (layout.gpu() == Gpu.SI && global.addressSpace() > AddressSpace.PRIVATE) {
      throw new InputException(
          global.location(), "the variable " + global + " needs an address of 64 bits");
    } else if (initializer != null
        && (isShared(global)
            || global.isConstant()
            || global.addressSpace() == AddressSpace.CONSTANT)) {
      TableWriter block = isShared(global) ? variables : tables;
      offset = (int) DataLayout.alignUp(block.size(), layout.alignment(global));
      block.growTo(
          within(
              DataLayout.alignUp(offset + size, 4),
              MAXIMUM_CONSTANT_BYTES,
              isShared(global) ? "global variables" : "constants",
              global.location()));
      unwritten.add(global);
    } else {
      throw new InputException(
          global.location(),
          "the variable "
              + global
              + " is neither local nor a constant with a value"
              + (initializer == null ? "" : ", and only SI has variables in global memory"));
    }
    offsets.put(global, offset);
    return offset;
  }

  /** The address of a new stack slot. */
  int allocate(long size, int alignment, SourceLocation location) {
    int offset = (int) DataLayout.alignUp(privateBytes, Math.max(alignment, 4));
    privateBytes =
        within(
            DataLayout.alignUp(offset + size, 4),
            MAXIMUM_PRIVATE_BYTES,
            "private memory",
            location);
    return offset;
  }

  private static int within(long size, int limit, String what, SourceLocation location) {
    if (size < 0 || size > limit) {
      throw new InputException(
          location,
          "the kernel needs " + size + " bytes of " + what + ", and the limit is " + limit);
    }
    return (int) size;
  }

  KernelLayout layout() {
    return new KernelLayout(
        argumentOffsets,
        implicitOffset,
        localBytes,
        privateBytes,
        tables.tables(),
        variables.tables(),
        function.denormalMode(IrType.FLOAT, layout.gpu()).flushes(),
        function.denormalMode(IrType.DOUBLE, layout.gpu()).flushes(),
        maximumGroupSize(),
        shader);
  }

  /** The attribute reads {@code least,greatest}. Without it, LLVM assumes the hardware's limit. */
  private int maximumGroupSize() {
    if (!function.requiredGroupSize().isEmpty()) {
      long items =
          function.requiredGroupSize().stream().mapToLong(size -> size).reduce(1, (a, b) -> a * b);
      return Math.clamp(items, 1, 1024);
    }
    String sizes = function.attributes().getOrDefault("amdgpu-flat-work-group-size", "");
    return sizes.matches("[0-9]+,[1-9][0-9]{0,2}")
        ? Integer.parseInt(sizes.substring(sizes.indexOf(',') + 1))
        : shader == null || shader.stage() == Shader.Stage.CS
            ? 1024
            : Shader.LARGEST_GRAPHICS_GROUP;
  }
}
