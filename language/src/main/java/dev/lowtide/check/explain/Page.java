package dev.lowtide.check.explain;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the page's template, its style, its scripts and one compilation's data into one file. */
final class Page {
  private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w.]+)}}");

  /** Turns lists and maps of strings and numbers into JSON. */
  static final Gson GSON = new Gson();

  private Page() {}

  static String with(JsonObject members) {
    // Gson escapes each "<", so nothing in a string can end the script element or start a comment.
    return fill("page.html", Map.of("data", GSON.toJson(members)));
  }

  /**
   * Fills each slot with its value, or else with the resource of its name. It is one pass, so
   * nothing that is put in is taken for a slot.
   */
  static String fill(String template, Map<String, String> values) {
    return SLOT.matcher(resource(template))
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    Objects.requireNonNullElseGet(
                        values.get(slot.group(1)), () -> resource(slot.group(1)))));
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
