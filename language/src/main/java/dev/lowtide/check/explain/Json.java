package dev.lowtide.check.explain;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes maps, lists, strings and integers as JSON that may stand inside a script element. */
final class Json {
  private Json() {}

  /** From names and values in turn. */
  static Map<String, Object> object(Object... members) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int index = 0; index < members.length; index += 2) {
      object.put((String) members[index], members[index + 1]);
    }
    return object;
  }

  static String text(Object value) {
    return switch (value) {
      case Integer number -> number.toString();
      case String string -> quoted(string);
      case List<?> list -> list.stream().map(Json::text).collect(Collectors.joining(",", "[", "]"));
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(member -> quoted(member.getKey().toString()) + ":" + text(member.getValue()))
              .collect(Collectors.joining(",", "{", "}"));
      default -> throw new IllegalArgumentException(value.getClass() + " has no JSON");
    };
  }

  /** With no {@code <} left, nothing in a string can end the element or start a comment. */
  private static String quoted(String string) {
    StringBuilder text = new StringBuilder("\"");
    for (int index = 0; index < string.length(); index++) {
      char next = string.charAt(index);
      if (next == '"' || next == '\\') {
        text.append('\\').append(next);
      } else if (next < ' ' || next > '~' || next == '<') {
        text.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        text.append(next);
      }
    }
    return text.append('"').toString();
  }
}
