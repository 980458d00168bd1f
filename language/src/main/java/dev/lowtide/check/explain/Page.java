package dev.lowtide.check.explain;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the page's template, its style, its scripts and one compilation's data into one file. */
final class Page {
  private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w.]+)}}");

  /** Turns lists and maps of strings and numbers into JSON. */
  static final Gson GSON = new Gson();

  private Page() {}

  /** One pass over the template, so nothing that is put in is taken for a slot. */
  static String with(JsonObject members) {
    // Gson escapes each "<", so nothing in a string can end the script element or start a comment.
    String data = GSON.toJson(members);
    return SLOT.matcher(resource("page.html"))
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    slot.group(1).equals("data") ? data : resource(slot.group(1))));
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
