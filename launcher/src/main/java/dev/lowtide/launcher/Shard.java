package dev.lowtide.launcher;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One of {@code count} shares of some work: the pieces whose index is {@code first} modulo that.
 */
record Shard(int first, int count) {
  static final String WHOLE = "0/1";

  /** Reads {@code I/N}. I may count from 0 or from 1, since N means the same as 0. */
  static Shard parse(String text) {
    Matcher parts = Pattern.compile("(\\d{1,9})/([1-9]\\d{0,8})").matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
      throw new UsageException(
          "--shard takes I/N with I from 0 to N, such as 2/8; found '" + text + "'");
    }
    int count = Integer.parseInt(parts.group(2));
    return new Shard(Integer.parseInt(parts.group(1)) % count, count);
  }

  <T> List<T> of(List<T> all) {
    return IntStream.range(0, all.size())
        .filter(index -> index % count == first)
        .mapToObj(all::get)
        .toList();
  }
}
