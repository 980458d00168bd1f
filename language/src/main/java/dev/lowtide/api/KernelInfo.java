package dev.lowtide.api;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Printf;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.SourceParameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a kernel declares, and the memory that it needs.
 *
 * @param name the kernel's
 * @param parameters in order
 * @param attributes those of OpenCL C, such as {@code vec_type_hint(float4)}
 * @param requiredGroupSize three sizes, or none
 * @param localBytes of its own variables in local memory, for each work-group
 * @param privateBytes of the variables that stay in private memory, for each work-item
 */
public record KernelInfo(
    String name,
    List<Parameter> parameters,
    List<String> attributes,
    List<Integer> requiredGroupSize,
    long localBytes,
    long privateBytes) {
  private static final Map<String, String> INTEGERS =
      Map.of("i8", "char", "i16", "short", "i32", "int", "i64", "long");

  /** What a parameter takes. Later versions may add kinds. */
  public enum Kind {
    /** A number, a vector or a struct. */
    VALUE,
    /** A pointer to global memory. */
    GLOBAL,
    /** A pointer to constant memory. */
    CONSTANT,
    /** A pointer to local memory. */
    LOCAL,
    /** A buffer from {@link Device#allocateImage}. */
    IMAGE,
    /** An {@code int[1]} with the {@code CLK_} flags that would declare the sampler. */
    SAMPLER
  }

  /**
   * A parameter.
   *
   * @param name the parameter's
   * @param kind what it takes
   * @param type as OpenCL C spells it, such as {@code float4*}; empty if the IR does not say. That
   *     of an image is never a typedef.
   * @param qualifiers such as {@code const} and {@code write_only}
   * @param bytes the size of a value or of a pointer
   */
  public record Parameter(
      String name, Kind kind, String type, Set<String> qualifiers, long bytes) {}

  static KernelInfo of(IrModule module, IrFunction kernel, Gpu gpu) {
    var layout = new DataLayout(gpu);
    long localBytes = 0;
    for (var global : Reach.module(module, kernel).globals()) {
      if (global.addressSpace() == AddressSpace.LOCAL) {
        localBytes = DataLayout.alignUp(localBytes, layout.alignment(global));
        localBytes += layout.allocationSize(global.valueType());
      }
    }
    long privateBytes =
        Reach.functions(kernel).stream()
            .flatMap(Reach::instructions)
            .mapToLong(
                instruction ->
                    instruction.operation() instanceof Operation.Alloca alloca
                        ? layout.allocationSize(alloca.allocatedType())
                        : 0)
            .sum();
    return new KernelInfo(
        kernel.name(),
        Printf.ownParameters(kernel).stream().map(own -> parameter(kernel, own, layout)).toList(),
        attributes(kernel),
        kernel.requiredGroupSize(),
        localBytes,
        privateBytes);
  }

  private static Parameter parameter(
      IrFunction kernel, dev.lowtide.ir.Parameter own, DataLayout layout) {
    SourceParameter source = SourceParameter.of(kernel, own.index());
    IrType pointee = own.attributes().pointee();
    Kind kind = Kind.VALUE;
    if (source.isImage() || source.isSampler()) {
      kind = source.isImage() ? Kind.IMAGE : Kind.SAMPLER;
    } else if (pointee == null && own.type() instanceof IrType.PointerType(int space)) {
      kind =
          switch (space) {
            case AddressSpace.LOCAL -> Kind.LOCAL;
            case AddressSpace.CONSTANT -> Kind.CONSTANT;
            default -> Kind.GLOBAL;
          };
    }
    List<String> names = kernel.metadata().getOrDefault("kernel_arg_name", List.of());
    return new Parameter(
        // clang adds a suffix to the name of a struct that it passes in another form.
        own.index() < names.size() ? names.get(own.index()) : own.name().replaceFirst("\\..*", ""),
        kind,
        source.isImage() ? source.baseType() : source.type(),
        source.qualifiers(),
        layout.allocationSize(pointee != null ? pointee : own.type()));
  }

  private static List<String> attributes(IrFunction kernel) {
    List<String> attributes = new ArrayList<>();
    if (!kernel.requiredGroupSize().isEmpty()) {
      List<String> sizes = kernel.requiredGroupSize().stream().map(String::valueOf).toList();
      attributes.add("reqd_work_group_size(" + String.join(",", sizes) + ")");
    }
    List<String> sizes = kernel.metadata().getOrDefault("work_group_size_hint", List.of());
    if (!sizes.isEmpty()) {
      attributes.add("work_group_size_hint(" + String.join(",", sizes) + ")");
    }
    // A type such as <4 x i32>, and then whether it is signed.
    List<String> hint = kernel.metadata().getOrDefault("vec_type_hint", List.of());
    if (hint.size() == 2) {
      String scalar = hint.getFirst().replaceAll("<\\d+ x |>", "");
      String sign = INTEGERS.containsKey(scalar) && hint.getLast().equals("0") ? "u" : "";
      String lanes = hint.getFirst().replaceFirst("^<(\\d+).*|.*", "$1");
      attributes.add("vec_type_hint(" + sign + INTEGERS.getOrDefault(scalar, scalar) + lanes + ")");
    }
    return List.copyOf(attributes);
  }
}
