package dev.lowtide.launcher;

import com.google.gson.JsonObject;
import dev.lowtide.api.Profile;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What {@code run --stats} prints. */
final class ProfileReport {
  private ProfileReport() {}

  static void show(Profile profile, Terminal terminal) {
    terminal.print(String.format(Locale.ROOT, "  lane use: %.1f%%", 100 * profile.laneUse()));
    table("bytes", profile.traffic(), terminal);
    table("instructions", profile.mix(), terminal);
  }

  private static void table(String title, Map<String, Long> counts, Terminal terminal) {
    terminal.print("  " + title + ":");
    new TreeMap<>(counts)
        .entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .forEach(
                row ->
                    terminal.print(
                        String.format(Locale.ROOT, "  %,14d  %s", row.getValue(), row.getKey())));
  }

  static JsonObject json(Profile profile) {
    var record = new JsonObject();
    record.addProperty("lane_use", profile.laneUse());
    record.add("bytes", json(profile.traffic()));
    record.add("mix", json(profile.mix()));
    return record;
  }

  private static JsonObject json(Map<String, Long> counts) {
    var record = new JsonObject();
    new TreeMap<>(counts).forEach(record::addProperty);
    return record;
  }
}
