package dev.lowtide.check.explain;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the page's template, its style, its scripts and one compilation's data into one file. */
final class Page {
  private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w.]+)}}");

  private Page() {}

  /** One pass over the template, so nothing that is put in is taken for a slot. */
  static String with(String data) {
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
