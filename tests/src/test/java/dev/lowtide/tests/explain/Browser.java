package dev.lowtide.tests.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lowtide.tests.OutsideTools;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens a page in headless Chromium, and runs a script in it as a user's clicks and keys. */
final class Browser {
  private static final String DRIVER =
      """
      <script>
      const one = selector => document.querySelector(selector);
      const texts = selector => [...document.querySelectorAll(selector)].map(found => found.textContent.trim());
      const click = (selector, text) => [...document.querySelectorAll(selector)].find(found => found.textContent.includes(text))
          .dispatchEvent(new MouseEvent('click', {bubbles: true}));
      const press = key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
      const pressIn = (selector, key) => one(selector).dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true, cancelable: true}));
      const enter = (selector, value, event) => Object.assign(one(selector), {value}).dispatchEvent(new Event(event));
      const seen = {};
      try { %s } catch (error) { errors.push(error.stack); }
      document.documentElement.replaceChildren('RESULT ' + encodeURIComponent(JSON.stringify({...seen, errors})) + ' END');
      </script>
      """;

  private final JsonObject seen;

  /**
   * The script notes what it finds as members of {@code seen}. Any error in the page fails the
   * test.
   */
  Browser(Path page, String fragment, String script) throws IOException {
    OutsideTools.requireProgram("chromium");
    Path driven = page.resolveSibling("driven.html");
    Files.writeString(
        driven,
        Files.readString(page)
            .replace(
                "<body>",
                "<body><script>const errors = []; onerror = message => errors.push(message);</script>")
            .replace("</body>", DRIVER.formatted(script) + "</body>"));
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,720",
                "--user-data-dir=" + page.resolveSibling("profile"),
                "--dump-dom",
                driven.toUri() + fragment));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    OutsideTools.Outcome outcome = OutsideTools.run(new ProcessBuilder(command), new byte[0]);
    Matcher result = Pattern.compile("RESULT (\\S+) END").matcher(outcome.out());
    assertTrue(result.find(), outcome.err());
    seen =
        JsonParser.parseString(URLDecoder.decode(result.group(1), StandardCharsets.UTF_8))
            .getAsJsonObject();
    assertEquals(List.of(), list("errors"));
  }

  String text(String name) {
    return seen.get(name).getAsString();
  }

  List<String> list(String name) {
    return seen.getAsJsonArray(name).asList().stream().map(JsonElement::getAsString).toList();
  }
}
