package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.LaunchResult;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps one thread's share of a profile, and writes the trace. */
final class Observer {
  /** A traced instruction that is under way, with the registers as it found them. */
  @SuppressWarnings("ArrayRecordComponent") // Private copies.
  private record Traced(
      Wave wave, Site site, int[] scalars, int[][] rows, Consumer<String> lines) {}

  private final Job job;
  private final Map<String, Long> mix = new HashMap<>();
  private final Map<String, Long> traffic = new HashMap<>();
  private final Map<Integer, Long> addresses = new HashMap<>();
  private long laneSlots;
  private long activeLanes;
  private @Nullable Traced traced;

  Observer(Job job) {
    this.job = job;
  }

  static LaunchResult.Profile profile(List<Observer> observers) {
    Map<String, Long> mix = new TreeMap<>();
    Map<String, Long> traffic = new TreeMap<>();
    Map<Integer, Long> addresses = new TreeMap<>();
    long slots = 0;
    long active = 0;
    for (Observer observer : observers) {
      observer.mix.forEach((name, count) -> mix.merge(name, count, Long::sum));
      observer.traffic.forEach((name, bytes) -> traffic.merge(name, bytes, Long::sum));
      observer.addresses.forEach((address, count) -> addresses.merge(address, count, Long::sum));
      slots += observer.laneSlots;
      active += observer.activeLanes;
    }
    return new LaunchResult.Profile(
        Collections.unmodifiableMap(mix),
        slots == 0 ? 0 : (double) active / slots,
        Collections.unmodifiableMap(traffic),
        Collections.unmodifiableMap(addresses));
  }

  void count(Wave wave, Site site) {
    int address = site.start();
    for (String mnemonic : site.mnemonics()) {
      mix.merge(mnemonic, 1L, Long::sum);
      addresses.merge(address, 1L, Long::sum);
      address += Long.BYTES;
    }
    if (site.usesLanes()) {
      laneSlots += Wave.LANES;
      activeLanes += Long.bitCount(wave.exec());
    }
  }

  void count(String kind, int bytes) {
    traffic.merge(kind, (long) bytes, Long::sum);
  }

  /**
   * An instruction's line is written when the next one starts, since only then are its changes
   * known.
   */
  void trace(Wave wave, Site site, Consumer<String> lines) {
    endTrace();
    int[][] rows = new int[job.shape().file().rows()][];
    Arrays.setAll(rows, row -> row(wave, row));
    traced = new Traced(wave, site, wave.scalars.clone(), rows, lines);
  }

  void endTrace() {
    Traced last = traced;
    if (last == null) {
      return;
    }
    traced = null;
    StringJoiner changes = new StringJoiner(", ", "  ; ", "").setEmptyValue("");
    for (int i = 0; i < job.shape().file().scalars(); i++) {
      int value = last.wave.scalars[i];
      if (value != last.scalars[i]) {
        job.name(Expression.scalar(i)).ifPresent(name -> changes.add(name + " = " + hex(value)));
      }
    }
    for (int i = 0; i < last.rows.length; i++) {
      int[] row = row(last.wave, i);
      if (!Arrays.equals(row, last.rows[i])) {
        job.name(Expression.row(i)).ifPresent(name -> changes.add(name + " = " + lanes(row)));
      }
    }
    last.lines.accept(last.site.describe() + changes);
  }

  static int[] row(Wave wave, int row) {
    return IntStream.range(0, Wave.LANES).map(lane -> wave.read(row, lane)).toArray();
  }

  /** Equal neighbours are written once, with their count. */
  private static String lanes(int[] row) {
    StringJoiner text = new StringJoiner(" ", "[", "]");
    for (int start = 0, end = 0; start < row.length; start = end) {
      while (end < row.length && row[end] == row[start]) {
        end++;
      }
      text.add(hex(row[start]) + (end - start > 1 ? "*" + (end - start) : ""));
    }
    return text.toString();
  }

  private static String hex(int value) {
    return value >= 0 && value < 10 ? Integer.toString(value) : "0x" + Integer.toHexString(value);
  }
}
