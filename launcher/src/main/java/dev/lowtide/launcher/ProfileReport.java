package dev.lowtide.launcher;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.lowtide.api.Place;
import dev.lowtide.api.Profile;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What {@code run --stats} prints. */
final class ProfileReport {
  private ProfileReport() {}

  static void show(Profile profile, Map<Place, Long> lines, Terminal terminal) {
    terminal.print(String.format(Locale.ROOT, "  lane use: %.1f%%", 100 * profile.laneUse()));
    table("bytes", profile.traffic(), terminal);
    table("instructions", profile.mix(), terminal);
    if (!lines.isEmpty()) {
      terminal.print("  instructions by line:");
      lines.forEach((place, count) -> row(count, place.file() + ":" + place.line(), terminal));
      row(sum(profile.mix()) - sum(lines), "of no line", terminal);
    }
  }

  private static long sum(Map<?, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  private static void row(long count, String name, Terminal terminal) {
    terminal.print(String.format(Locale.ROOT, "  %,14d  %s", count, name));
  }

  private static void table(String title, Map<String, Long> counts, Terminal terminal) {
    terminal.print("  " + title + ":");
    new TreeMap<>(counts)
        .entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .forEach(row -> row(row.getValue(), row.getKey(), terminal));
  }

  static JsonObject json(Profile profile, Map<Place, Long> lines) {
    var record = new JsonObject();
    record.addProperty("lane_use", profile.laneUse());
    record.add("bytes", json(profile.traffic()));
    record.add("mix", json(profile.mix()));
    var rows = new JsonArray();
    lines.forEach(
        (place, count) -> {
          var row = new JsonObject();
          row.addProperty("file", place.file());
          row.addProperty("line", place.line());
          row.addProperty("instructions", count);
          rows.add(row);
        });
    record.add("lines", rows);
    return record;
  }

  private static JsonObject json(Map<String, Long> counts) {
    var record = new JsonObject();
    new TreeMap<>(counts).forEach(record::addProperty);
    return record;
  }
}
