package dev.lowtide.ir;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A kernel's parameter as OpenCL C declares it, from the metadata that clang attaches.
 *
 * @param type as it is written, such as {@code float4*}
 * @param baseType the same without typedefs
 * @param qualifiers such as {@code const} and {@code read_only}
 */
public record SourceParameter(String type, String baseType, Set<String> qualifiers) {
  /** The names of the metadata that say what a kernel's source declares. */
  public static final Set<String> METADATA =
      Set.of(
          "kernel_arg_name",
          "kernel_arg_type",
          "kernel_arg_base_type",
          "kernel_arg_type_qual",
          "kernel_arg_access_qual",
          "work_group_size_hint",
          "vec_type_hint");

  /** The declaration of a parameter. Without metadata, all its parts are empty. */
  public static SourceParameter of(IrFunction kernel, int index) {
    return new SourceParameter(
        entry(kernel, "kernel_arg_type", index),
        baseType(kernel, index),
        Set.copyOf(
            Stream.of("kernel_arg_type_qual", "kernel_arg_access_qual")
                .flatMap(name -> Stream.of(entry(kernel, name, index).split(" ", -1)))
                .filter(word -> !word.isEmpty() && !word.equals("none"))
                .toList()));
  }

  public static String baseType(IrFunction kernel, int index) {
    return entry(kernel, "kernel_arg_base_type", index);
  }

  private static String entry(IrFunction kernel, String name, int index) {
    List<String> entries = kernel.metadata().getOrDefault(name, List.of());
    return index < entries.size() ? entries.get(index) : "";
  }

  public boolean isImage() {
    return baseType.matches("image[123]d(_array|_buffer)?_t");
  }

  public boolean isSampler() {
    return baseType.equals("sampler_t");
  }
}
