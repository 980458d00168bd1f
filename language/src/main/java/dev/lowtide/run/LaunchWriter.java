package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.UserFiles;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.SourceParameter;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.BufferFiles;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.HostBuffer;
import dev.lowtide.launch.ImageShape;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.Sampler;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.Size3;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Saves a kernel's launch as a launch file, with its program and its larger buffers beside it. */
public final class LaunchWriter {
  /** A buffer with no more values than this stands in the launch file itself. */
  private static final int MOST_LISTED = 16;

  /** What a launch file has no way to quote. */
  private static final Pattern UNQUOTABLE = Pattern.compile("[#\"\\\\]|[^\\S ]|  ");

  private static final Pattern NEEDS_SI = Pattern.compile("\\b(double|half)\\b");

  private final Build build;
  private final Launch launch;
  private final Path file;
  private final String stem;
  private final IrFunction kernel;
  private final List<String> lines = new ArrayList<>();

  private LaunchWriter(Build build, Launch launch, Path file) {
    this.build = build;
    this.launch = launch;
    this.file = file;
    stem = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
    kernel = build.kernel(build.kernelOf(launch));
  }

  /** The launch file comes last, so that all it names is there once it is. */
  public static void write(Build build, List<String> clangOptions, Launch launch, Path file) {
    var writer = new LaunchWriter(build, launch, file);
    writer.addConfig(clangOptions);
    writer.addTest();
    UserFiles.write(
        file, (String.join("\n", writer.lines) + "\n").getBytes(StandardCharsets.UTF_8));
  }

  private void addConfig(List<String> clangOptions) {
    Optional<String> source =
        build.sourceText().filter(_ -> clangOptions.stream().noneMatch(UNQUOTABLE.asPredicate()));
    String program = stem + (source.isPresent() ? ".cl" : ".ll");
    UserFiles.write(
        file.resolveSibling(program),
        source.orElseGet(build::irText).getBytes(StandardCharsets.UTF_8));
    lines.addAll(List.of("[config]", "program_source_file: " + program));
    if (source.isPresent() && !clangOptions.isEmpty()) {
      lines.add(
          clangOptions.stream()
              .map(option -> option.contains(" ") ? '"' + option + '"' : option)
              .collect(Collectors.joining(" ", "build_options: ", "")));
    }
    if (build.gpu() == Gpu.R600) {
      lines.add("device_regex: " + build.gpu().chip());
    } else if (NEEDS_SI.matcher(build.irText()).find()) {
      lines.add("require_device_extensions: cl_khr_fp64");
    }
  }

  private void addTest() {
    Grid grid = build.bind(launch).grid();
    lines.addAll(List.of("", "[test]", "kernel_name: " + kernel.name()));
    lines.add("dimensions: " + grid.dimensions());
    lines.add("global_size: " + sizes(grid.global()));
    lines.add("local_size: " + sizes(grid.local()));
    if (!grid.offset().equals(Size3.ZERO)) {
      lines.add("global_offset: " + sizes(grid.offset()));
    }
    launch.arguments().forEach((i, spec) -> lines.add("arg_in: " + i + " " + argument(i, spec)));
  }

  private static String sizes(Size3 size) {
    return size.x() + " " + size.y() + " " + size.z();
  }

  private String argument(int index, ArgumentSpec spec) {
    return switch (spec.kind()) {
      case LOCAL -> "local " + spec.type();
      case NULL -> "buffer uchar[" + Math.max(1, spec.type().size()) + "] NULL";
      case VALUE -> value(kernel.parameters().get(index).type(), spec.toBytes());
      case BUFFER ->
          HostBuffer.original(launch.arguments(), index)
              .map(original -> "same " + original)
              .orElseGet(() -> buffer(index, spec));
    };
  }

  private static String value(IrType type, byte[] bytes) {
    boolean isFloat = type.scalar() instanceof IrType.FloatType;
    Optional<ArrayType> typed =
        Stream.of(ScalarType.values())
            .filter(scalar -> !type.isAggregate() && scalar.isFloat() == isFloat)
            .map(scalar -> new ArrayType(scalar, type.lanes(), 1))
            .filter(array -> array.size() == bytes.length && isListable(array, bytes))
            .findFirst();
    ArrayType shown = typed.orElse(new ArrayType(ScalarType.UCHAR, 1, bytes.length));
    return (typed.isPresent() ? shown.elementName() : shown) + " " + listed(shown, bytes);
  }

  private String buffer(int index, ArgumentSpec spec) {
    byte[] bytes = spec.toBytes();
    SourceParameter source = SourceParameter.of(kernel, index);
    if (source.isSampler()) {
      return Sampler.of(bytes[0]).notation();
    }
    String use = spec.contents() instanceof HostBuffer host ? host.use().notation() : "";
    Optional<ImageShape> image =
        source.isImage() ? ImageShape.of(MemorySegment.ofArray(bytes)) : Optional.empty();
    if (image.isEmpty()) {
      return use + "buffer " + spec.type() + " " + values(index, spec.type(), bytes);
    }
    ArrayType type = image.get().pixelType();
    byte[] pixels = Arrays.copyOfRange(bytes, ImageShape.HEADER_BYTES, bytes.length);
    return "%simage %s %s \\\n  %s"
        .formatted(use, type.elementName(), values(index, type, pixels), image.get().notation());
  }

  private String values(int index, ArrayType type, byte[] bytes) {
    if (type.components() <= MOST_LISTED && type.length() > 0 && isListable(type, bytes)) {
      return listed(type, bytes);
    }
    String name = stem + "-" + index + ".npy";
    BufferFiles.write(file.resolveSibling(name), type, bytes);
    return "@" + name;
  }

  /** As text, a NaN loses its payload and a half may be rounded. */
  private static boolean isListable(ArrayType type, byte[] bytes) {
    return type.scalar() != ScalarType.HALF && !listed(type, bytes).contains("nan");
  }

  private static String listed(ArrayType type, byte[] bytes) {
    return IntStream.range(0, type.components())
        .mapToObj(component -> type.scalar().format(type.read(bytes, component)))
        .collect(Collectors.joining(" "));
  }
}
