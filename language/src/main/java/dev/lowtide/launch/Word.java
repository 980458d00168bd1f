package dev.lowtide.launch;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** A run of characters between blanks in a launch file or flag, and where it stands. */
record Word(String text, SourceLocation location) {
  private static final int LONGEST_QUOTE = 40;

  /** The words of {@code line} between two offsets. Offset 0 is at {@code start}. */
  static List<Word> split(String line, int from, int to, SourceLocation start) {
    List<Word> words = new ArrayList<>();
    for (int i = from; i < to; i++) {
      int begin = i;
      while (i < to && !isBlank(line.charAt(i))) {
        i++;
      }
      if (i > begin) {
        var location = new SourceLocation(start.file(), start.line(), start.column() + begin);
        words.add(new Word(line.substring(begin, i), location));
      }
    }
    return words;
  }

  static String join(List<Word> words) {
    return String.join(" ", words.stream().map(Word::text).toList());
  }

  static boolean isBlank(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  boolean is(String keyword) {
    return text.equalsIgnoreCase(keyword);
  }

  /** The word as a whole number from 0 to {@code max}. */
  int count(String what, int max) {
    BigInteger number = ScalarType.parseInteger(text);
    if (number == null || number.signum() < 0 || number.compareTo(BigInteger.valueOf(max)) > 0) {
      throw expected(what + " from 0 to " + max);
    }
    return number.intValue();
  }

  InputException expected(String what) {
    return error("expected " + what + ", found " + quoted());
  }

  InputException error(String reason) {
    return new InputException(location, reason);
  }

  String quoted() {
    return "'"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }
}
