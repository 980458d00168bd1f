package dev.lowtide.check;

import dev.lowtide.base.ShaderPort;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.Size3;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A generated launch in one line, with the first values of each buffer. */
public final class LaunchText {
  private static final int SHOWN_VALUES = 4;

  private LaunchText() {}

  private static String text(Size3 size, int dimensions) {
    return IntStream.range(0, dimensions)
        .mapToObj(d -> Integer.toString(size.get(d)))
        .collect(Collectors.joining("x"));
  }

  public static String of(Launch launch) {
    StringJoiner text = new StringJoiner("; ");
    long items = launch.grid().global().product();
    int dimensions = launch.grid().dimensions();
    Size3 group = launch.grid().local();
    text.add(
        items == 1
            ? "1 work-item"
            : text(launch.grid().global(), dimensions)
                + " work-items"
                + (group == null ? "" : " in groups of " + text(group, dimensions)));
    if (!launch.grid().offset().equals(Size3.ZERO)) {
      text.add("offset " + text(launch.grid().offset(), dimensions).replace('x', ','));
    }
    for (var argument : launch.arguments().entrySet()) {
      ArgumentSpec spec = argument.getValue();
      Optional<ShaderPort> port = ShaderPort.withKey(argument.getKey());
      if (port.filter(ShaderPort::isOutput).isPresent()) {
        continue;
      }
      ArrayType type = spec.type();
      byte[] bytes = spec.toBytes();
      boolean isValue = spec.kind() == ArgumentSpec.Kind.VALUE;
      int shown = Math.min(type.components(), isValue ? 16 : SHOWN_VALUES);
      String values =
          IntStream.range(0, shown)
              .mapToObj(i -> " " + type.scalar().format(type.read(bytes, i)))
              .collect(Collectors.joining());
      text.add(
          spec.kind() == ArgumentSpec.Kind.LOCAL
              ? "local " + type
              : port.map(name -> name + " ").orElse("")
                  + (isValue ? "" : "buffer ")
                  + (isValue && type.length() == 1 ? type.elementName() : type)
                  + values
                  + (shown < type.components() ? " ..." : ""));
    }
    return text.toString();
  }
}
