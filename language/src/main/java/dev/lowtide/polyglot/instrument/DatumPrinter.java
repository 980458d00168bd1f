package dev.lowtide.polyglot.instrument;

import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.launch.ScalarType;
import java.util.Collections;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Writes values much as gdb does. A pointer is followed by what it points to, as far as its object
 * goes.
 */
final class DatumPrinter {
  private static final int MOST_CHARACTERS = 1000;
  private static final int FEWEST_REPEATS = 10;

  /**
   * Editors print every variable at every stop, so a long run of equal elements is not read to its
   * end.
   */
  private static final int MOST_VALUES = 4096;

  private int valuesLeft = MOST_VALUES;

  private DatumPrinter() {}

  static String print(Datum datum) {
    var printer = new DatumPrinter();
    String own = printer.text(datum);
    return datum.type() instanceof SourceType.Pointer && datum.length() > 0
        ? own + " -> " + printer.elements(datum)
        : own;
  }

  private String text(Datum datum) {
    valuesLeft--;
    return switch (datum.type()) {
      case SourceType.Array _ -> elements(datum);
      case SourceType.Struct struct ->
          struct.members().stream()
              .map(
                  member ->
                      (member.name().isEmpty() ? "" : member.name() + " = ")
                          + text(datum.at(member)))
              .collect(Collectors.joining(", ", "{", "}"));
      case SourceType.Opaque opaque -> "<" + opaque.name() + ">";
      case SourceType _ when !datum.defect().isEmpty() -> "<" + datum.defect() + ">";
      case SourceType.Pointer _ -> "0x" + Long.toHexString(datum.bits());
      case SourceType.Scalar scalar ->
          scalar.constants().getOrDefault(datum.bits(), number(datum, scalar));
    };
  }

  private static String number(Datum datum, SourceType.Scalar type) {
    long bits = datum.bits();
    return switch (type.kind()) {
      case SIGNED -> Long.toString(bits);
      case UNSIGNED -> Long.toUnsignedString(bits);
      case BOOLEAN -> Boolean.toString(bits != 0);
      case BITS -> "0x" + Long.toHexString(bits);
      case FLOAT ->
          (type.size() == 2
                  ? ScalarType.HALF
                  : type.size() == 4 ? ScalarType.FLOAT : ScalarType.DOUBLE)
              .format(bits);
    };
  }

  private String elements(Datum sequence) {
    var text = new StringJoiner(", ", "{", "}");
    long length = sequence.length();
    long next = 0;
    while (next < length && valuesLeft > 0 && text.length() < MOST_CHARACTERS) {
      String element = text(sequence.element(next));
      long end = next + 1;
      while (end < length && valuesLeft > 0 && text(sequence.element(end)).equals(element)) {
        end++;
      }
      int count = (int) (end - next);
      text.add(
          count >= FEWEST_REPEATS
              ? element + " <repeats " + count + " times>"
              : String.join(", ", Collections.nCopies(count, element)));
      next = end;
    }
    return (next < length ? text.add("... " + (length - next) + " more") : text).toString();
  }
}
