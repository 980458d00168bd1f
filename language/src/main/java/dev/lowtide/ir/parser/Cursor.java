package dev.lowtide.ir.parser;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A position among the tokens, with the small steps that every part of the grammar takes. */
final class Cursor {
  private final Lexer tokens;
  private int position;

  Cursor(Lexer tokens) {
    this.tokens = tokens;
  }

  /** The constants of an enum, by their names in lower case. */
  static <E extends Enum<E>> Map<String, E> keywords(E[] constants) {
    Map<String, E> keywords = new HashMap<>();
    for (E constant : constants) {
      keywords.put(constant.name().toLowerCase(Locale.ROOT), constant);
    }
    return keywords;
  }

  int position() {
    return position;
  }

  void moveTo(int token) {
    position = token;
  }

  /** Reads something elsewhere in the file, and comes back. */
  <T extends @Nullable Object> T readAt(int token, Supplier<T> reader) {
    int saved = position;
    position = token;
    try {
      return reader.get();
    } finally {
      position = saved;
    }
  }

  TokenKind kind() {
    return tokens.kind(position);
  }

  boolean at(TokenKind kind) {
    return kind() == kind;
  }

  boolean at(char punctuation) {
    return tokens.punctuation(position) == punctuation;
  }

  boolean at(String word) {
    return tokens.isWord(position, word);
  }

  boolean nextIs(char punctuation) {
    return tokens.punctuation(position + 1) == punctuation;
  }

  boolean nextIs(TokenKind kind) {
    return tokens.kind(position + 1) == kind;
  }

  boolean startsLine() {
    return position == 0 || tokens.location(position - 1).line() != location().line();
  }

  /** The current word, or the empty string at any other token. */
  String word() {
    return at(TokenKind.WORD) ? tokens.spelling(position) : "";
  }

  String content() {
    return tokens.content(position);
  }

  /** Steps over a token, or over a whole group in brackets. */
  void skip() {
    position = tokens.after(position);
  }

  void skipParentheses() {
    if (at('(')) {
      skip();
    }
  }

  boolean accept(char punctuation) {
    return advanceIf(at(punctuation));
  }

  boolean accept(String word) {
    return advanceIf(at(word));
  }

  /** Takes a comma and the word after it, or neither. */
  boolean acceptAfterComma(String word) {
    return advanceIf(at(',') && tokens.isWord(position + 1, word)) && accept(word);
  }

  <E> @Nullable E accept(Map<String, E> keywords) {
    E found = keywords.get(word());
    advanceIf(found != null);
    return found;
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw expected("'" + punctuation + "'");
    }
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  <E> E expect(Map<String, E> keywords, String what) {
    E found = accept(keywords);
    if (found == null) {
      throw expected(what);
    }
    return found;
  }

  /** Takes a token of the given kind, and gives its content. */
  String take(TokenKind kind, String what) {
    if (!at(kind)) {
      throw expected(what);
    }
    return tokens.content(position++);
  }

  byte[] takeBytes() {
    if (!at(TokenKind.STRING)) {
      throw expected("a string");
    }
    return tokens.bytes(position++);
  }

  /** Takes a decimal number from 0 to {@code limit}. */
  int number(String what, int limit) {
    String digits = at(TokenKind.NUMBER) ? content() : "";
    if (!isDigits(digits, 0)) {
      throw expected(what);
    }
    if (digits.length() > 18 || Long.parseLong(digits) > limit) {
      throw error(what + " of " + shown() + " is above the limit of " + limit);
    }
    position++;
    return Integer.parseInt(digits);
  }

  int alignment() {
    SourceLocation place = location();
    int alignment = number("an alignment", Limits.ALIGNMENT);
    if (Integer.bitCount(alignment) != 1) {
      throw new InputException(place, "an alignment must be a power of two");
    }
    return alignment;
  }

  /** Reads items between commas up to {@code closing}, and takes that too. */
  void list(char closing, Runnable item) {
    if (!accept(closing)) {
      do {
        item.run();
      } while (accept(','));
      if (!accept(closing)) {
        throw expected("',' or '" + closing + "'");
      }
    }
  }

  /** Whether {@code text} has at least one character from {@code from} on, and only digits. */
  static boolean isDigits(String text, int from) {
    for (int i = from; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() > from;
  }

  SourceLocation location() {
    return tokens.location(position);
  }

  InputException error(String reason) {
    return errorAt(position, reason);
  }

  InputException errorAt(int token, String reason) {
    return new InputException(tokens.location(token), reason);
  }

  InputException expected(String what) {
    return error("expected " + what + ", but found " + shown());
  }

  UnsupportedConstruct unsupported(String what) {
    return new UnsupportedConstruct(error("unsupported: " + what));
  }

  private String shown() {
    if (at(TokenKind.END)) {
      return "the end of the file";
    }
    String spelling = tokens.spelling(position).lines().findFirst().orElse("");
    return "'" + (spelling.length() > 40 ? spelling.substring(0, 40) + "..." : spelling) + "'";
  }

  private boolean advanceIf(boolean condition) {
    if (condition) {
      position++;
    }
    return condition;
  }
}
