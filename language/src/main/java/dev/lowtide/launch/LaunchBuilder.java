package dev.lowtide.launch;

import dev.lowtide.base.InputException;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.base.SourceLocation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects the lines of a {@code [test]} section, or the defaults in {@code [config]}. */
final class LaunchBuilder {
  private static final int MAX_ARGUMENT_INDEX = 4095;

  private final Path file;
  private final SourceLocation location;
  private final NavigableMap<Integer, ArgumentSpec> inputs = new TreeMap<>();
  private final NavigableMap<Integer, Expectation> outputs = new TreeMap<>();
  private @Nullable String name;
  private @Nullable String kernel;
  private boolean expectsFailure;
  private int dimensions = GridSpec.DEFAULT.dimensions();
  private Size3 global = GridSpec.DEFAULT.global();
  private @Nullable Size3 local;
  private Size3 offset = GridSpec.DEFAULT.offset();

  LaunchBuilder(Path file, SourceLocation location) {
    this.file = file;
    this.location = location;
  }

  /** Starts a test with these settings as its defaults. */
  LaunchBuilder startTest(SourceLocation start) {
    var test = new LaunchBuilder(file, start);
    test.kernel = kernel;
    test.expectsFailure = expectsFailure;
    test.dimensions = dimensions;
    test.global = global;
    test.local = local;
    test.offset = offset;
    return test;
  }

  /** Notes a line that both kinds of section may have, and returns whether it is one. */
  boolean addSetting(Entry entry) {
    boolean isNull = entry.values().getFirst().is("null");
    switch (entry.key().text()) {
      case "kernel_name" -> kernel = isNull ? null : entry.single().text();
      case "expect_test_fail" -> expectsFailure = entry.flag();
      case "dimensions" -> {
        dimensions = "123".indexOf(entry.single().text()) + 1;
        if (dimensions == 0 || entry.text().length() > 1) {
          throw entry.single().expected("1, 2 or 3");
        }
      }
      case "global_size" -> global = GridSpec.parseSizes(entry.values(), 1);
      case "local_size" -> local = isNull ? null : GridSpec.parseSizes(entry.values(), 1);
      case "global_offset" -> offset = isNull ? Size3.ZERO : GridSpec.parseSizes(entry.values(), 0);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Notes a line of a {@code [test]} section, and returns whether it belongs in one. */
  boolean addToTest(Entry entry) {
    switch (entry.key().text()) {
      case "name" -> name = entry.text();
      case "arg_in" -> addArgument(entry, inputs, parser -> parser.input(inputs));
      case "arg_out" -> addArgument(entry, outputs, ArgumentParser::output);
      default -> {
        return addSetting(entry);
      }
    }
    return true;
  }

  private <T> void addArgument(
      Entry entry, Map<Integer, T> known, Function<ArgumentParser, T> parse) {
    Word number = entry.values().getFirst();
    int index =
        ShaderPort.named(number.text())
            .map(ShaderPort::key)
            .orElseGet(() -> number.count("an argument index", MAX_ARGUMENT_INDEX));
    if (entry.key().is("arg_out")
        && !ShaderPort.withKey(index).map(ShaderPort::isOutput).orElse(true)) {
      throw number.error("a constant buffer never changes, so it has no arg_out");
    }
    List<Word> words = entry.values().subList(1, entry.values().size());
    if (words.isEmpty()) {
      throw number.error("expected a type after the argument's index");
    }
    if (known.put(index, parse.apply(new ArgumentParser(words, file, index))) != null) {
      throw number.error(ShaderPort.describe(index) + " already has an " + entry.key().text());
    }
  }

  Launch build(int number) {
    for (Expectation output : outputs.values()) {
      ArgumentSpec wanted = output.buffer();
      var zeros = wanted.with(wanted.contents().zeroed());
      ArgumentSpec given = inputs.computeIfAbsent(output.index(), _ -> zeros);
      if (given.kind() != wanted.kind() || given.type().size() != wanted.type().size()) {
        throw new InputException(
            wanted.location(),
            "the arg_in of %s is not a buffer of %d bytes, as its arg_out is"
                .formatted(ShaderPort.describe(output.index()), wanted.type().size()));
      }
    }
    return new Launch(
        name != null ? name : kernel != null ? kernel : "test " + number,
        location,
        kernel,
        new GridSpec(dimensions, global, local, offset),
        inputs,
        List.copyOf(outputs.values()),
        expectsFailure);
  }
}
