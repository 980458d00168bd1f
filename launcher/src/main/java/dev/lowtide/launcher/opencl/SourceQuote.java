package dev.lowtide.launcher.opencl;

import dev.lowtide.api.OpenClSource;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows the lines that a message names, since a program's source is often in no file. */
final class SourceQuote {
  private static final Pattern PLACE = Pattern.compile("([^\\s:(]+):(\\d+):\\d+");
  private static final Pattern MARKER =
      Pattern.compile("\\s*#\\s*(?:line\\s+)?(\\d{1,9})(?:\\s+\"([^\"]*)\".*)?\\s*");
  private static final int LONGEST_LINE = 160;

  private SourceQuote() {}

  /** The message, and under it each line of the sources that it names. */
  static String appendedTo(String message, List<OpenClSource> sources) {
    Map<String, String> lines = new HashMap<>();
    sources.forEach(source -> index(source, lines));
    Set<String> quoted = new LinkedHashSet<>(List.of(message));
    for (Matcher place = PLACE.matcher(message); place.find(); ) {
      String line = lines.get(key(place.group(1), place.group(2)));
      if (line != null) {
        quoted.add(
            "%5s | %s"
                .formatted(
                    place.group(2), line.substring(0, Math.min(line.length(), LONGEST_LINE))));
      }
    }
    return String.join("\n", quoted);
  }

  private static void index(OpenClSource source, Map<String, String> lines) {
    String file = source.name();
    int number = 1;
    for (String line : source.text().lines().toList()) {
      Matcher marker = MARKER.matcher(line);
      if (marker.matches()) {
        number = Integer.parseInt(marker.group(1));
        file = marker.group(2) == null ? file : marker.group(2);
      } else if (!line.strip().startsWith("#")) {
        lines.put(key(file, Integer.toString(number++)), line.strip());
      } else {
        number++;
      }
    }
  }

  /** Messages may shorten a path, so only its last name counts. */
  private static String key(String file, String line) {
    return file.substring(file.lastIndexOf('/') + 1) + ":" + line;
  }
}
