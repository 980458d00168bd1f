package dev.lowtide.check.reduce;

import dev.lowtide.base.ShaderPort;
import dev.lowtide.check.Finding;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.HostBuffer;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.launch.Size3;
import dev.lowtide.reference.ReferenceResult;
import dev.lowtide.run.BoundLaunch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A specimen as one file of IR: what went wrong, then a launch that expects the reference's
 * results.
 */
public final class Reproducer {
  private static final int VALUES_IN_A_LINE = 8;

  private Reproducer() {}

  public static String text(Specimen specimen, Finding finding, RunOptions options) {
    BoundLaunch bound = specimen.build().bind(specimen.launch());
    Grid grid = bound.grid();
    ReferenceResult expected =
        specimen.build().onReference(bound.kernel()).observe(grid, bound.newArguments(), options);
    List<String> lines = new ArrayList<>(finding.detail().lines().toList());
    if (!finding.rule().isEmpty()) {
      lines.addFirst("The first wrong rewrite is " + finding.rule() + ".");
    }
    lines.add("");
    lines.addAll(header(specimen, List.of()));
    for (int index = 0; index < expected.arguments().size(); index++) {
      if (!bound.isForPrinting(index)
          && ShaderArgument.bufferOf(expected.arguments().get(index))
              instanceof Argument.Buffer(byte[] bytes, _)) {
        lines.add(output(expected, index, bound.keyAt(index), bytes, bound.typeAt(index).scalar()));
      }
    }
    lines.add("!*/");
    return inComments(lines, ";") + "\n" + specimen.build().irText().strip() + "\n";
  }

  /** A kernel that is at fault, in its own language. The launch follows, so no line moves. */
  public static String ofFault(Specimen specimen) {
    Optional<String> source = specimen.build().sourceText();
    List<String> options = source.isEmpty() ? List.of() : specimen.build().clangOptions();
    List<String> lines =
        header(
            specimen,
            options.isEmpty() ? List.of() : List.of("build_options: " + String.join(" ", options)));
    lines.add("!*/");
    return source.orElseGet(specimen.build()::irText)
        + "\n"
        + inComments(lines, source.isEmpty() ? ";" : "");
  }

  /** The launch header up to the expected values. */
  private static List<String> header(Specimen specimen, List<String> configuration) {
    BoundLaunch bound = specimen.build().bind(specimen.launch());
    Grid grid = bound.grid();
    List<String> lines = new ArrayList<>(List.of("/*!", "[config]", "name: reproducer"));
    lines.addAll(configuration);
    lines.addAll(
        List.of("", "[test]", "name: " + bound.kernel(), "kernel_name: " + bound.kernel()));
    lines.add("dimensions: " + grid.dimensions());
    lines.add("global_size: " + sizes(grid.global()));
    lines.add("local_size: " + sizes(grid.local()));
    if (!grid.offset().equals(Size3.ZERO)) {
      lines.add("global_offset: " + sizes(grid.offset()));
    }
    specimen
        .launch()
        .arguments()
        .forEach(
            (index, spec) ->
                lines.add(
                    "arg_in: "
                        + ShaderPort.nameOf(index)
                        + " "
                        + HostBuffer.original(specimen.launch().arguments(), index)
                            .map(first -> "same " + first)
                            .orElseGet(() -> input(spec))));
    return lines;
  }

  private static String inComments(List<String> lines, String mark) {
    return String.join("\n", lines)
        .lines()
        .map(line -> (mark + " " + line).strip() + "\n")
        .collect(Collectors.joining());
  }

  private static String sizes(Size3 size) {
    return size.x() + " " + size.y() + " " + size.z();
  }

  private static String input(ArgumentSpec spec) {
    ScalarType scalar = spec.type().scalar();
    return switch (spec.kind()) {
      case LOCAL -> "local " + spec.type();
      case NULL -> "buffer " + spec.type() + " NULL";
      case BUFFER -> "buffer " + values(unsigned(scalar), spec.toBytes());
      case VALUE -> {
        boolean losesBits = scalar.isFloat() && values(scalar, spec.toBytes()).contains("nan");
        yield values(losesBits ? ScalarType.UCHAR : scalar, spec.toBytes());
      }
    };
  }

  /** Integers tell the two zeros apart; floats are needed only to let any NaN pass. */
  private static String output(
      ReferenceResult expected, int index, int key, byte[] bytes, ScalarType given) {
    for (ScalarType type :
        List.of(unsigned(given), ScalarType.FLOAT, ScalarType.DOUBLE, ScalarType.HALF)) {
      IntPredicate expresses =
          offset ->
              switch (expected.certainty(index, offset)) {
                case EXACT -> true;
                case SOME_NAN ->
                    type.isFloat()
                        && type.format(type.read(bytes, offset - offset % type.size()))
                            .equals("nan");
                case UNDEFINED, LATITUDE -> false;
              };
      if (bytes.length % type.size() == 0 && IntStream.range(0, bytes.length).allMatch(expresses)) {
        return "arg_out: " + ShaderPort.nameOf(key) + " buffer " + values(type, bytes);
      }
    }
    return "# The IR leaves part of "
        + ShaderPort.describe(key)
        + " open, so only check can judge it.";
  }

  private static ScalarType unsigned(ScalarType type) {
    return switch (type) {
      case HALF -> ScalarType.USHORT;
      case FLOAT -> ScalarType.UINT;
      case DOUBLE -> ScalarType.ULONG;
      default -> type;
    };
  }

  private static String values(ScalarType type, byte[] bytes) {
    List<String> values = new ArrayList<>();
    for (int offset = 0; offset < bytes.length; offset += type.size()) {
      values.add(format(type, type.read(bytes, offset)));
    }
    StringBuilder text = new StringBuilder(type + "[" + values.size() + "]");
    if (values.size() > 1 && values.stream().distinct().count() == 1) {
      return text + " repeat " + values.getFirst();
    }
    for (int index = 0; index < values.size(); index++) {
      text.append(index > 0 && index % VALUES_IN_A_LINE == 0 ? " \\\n  " : " ")
          .append(values.get(index));
    }
    return text.toString();
  }

  private static String format(ScalarType type, long bits) {
    if (type == ScalarType.HALF && Float.isFinite(Float.float16ToFloat((short) bits))) {
      // All the digits, since a launch file rounds a half toward zero.
      return Double.toString(Float.float16ToFloat((short) bits));
    }
    String decimal = type.format(bits);
    return type.isFloat() || decimal.length() < 5 ? decimal : "0x" + Long.toHexString(bits);
  }
}
