package dev.lowtide.ir.parser;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** Splits a file into tokens, held in parallel arrays, and pairs its brackets. */
final class Lexer {
  private static final String OPENING = "([{<";
  private static final String CLOSING = ")]}>";

  private final String file;
  private final String text;
  private TokenKind[] kinds = new TokenKind[1024];
  private int[] starts = new int[1024];

  /** Where a token's text ends; for an opening bracket, the index of its partner. */
  private int[] ends = new int[1024];

  private int count;
  private int[] lineStarts = new int[256];
  private int lines = 1;
  private final int[] openBrackets = new int[Limits.NESTING];
  private int depth;

  Lexer(String file, String text) {
    this.file = file;
    this.text = text;
    int at = text.startsWith("\uFEFF") ? 1 : 0;
    lineStarts[0] = at;
    while (at < text.length()) {
      at = scan(at);
    }
    if (depth > 0) {
      int open = starts[openBrackets[depth - 1]];
      throw error(open, "this '" + text.charAt(open) + "' is never closed");
    }
    add(TokenKind.END, at, at);
  }

  TokenKind kind(int token) {
    return kinds[Math.min(token, count - 1)];
  }

  /** The character of a punctuation token; 0 for any other token. */
  char punctuation(int token) {
    return kind(token) == TokenKind.PUNCTUATION ? text.charAt(starts[token]) : 0;
  }

  /** The token after this one, or after the whole group if this one opens a bracket. */
  int after(int token) {
    return OPENING.indexOf(punctuation(token)) >= 0
        ? ends[token] + 1
        : Math.min(token + 1, count - 1);
  }

  boolean isWord(int token, String word) {
    return kind(token) == TokenKind.WORD
        && ends[token] - starts[token] == word.length()
        && text.startsWith(word, starts[token]);
  }

  /** The token as it is written, but for a label's colon. */
  String spelling(int token) {
    int start = starts[token];
    return text.substring(start, kinds[token] == TokenKind.PUNCTUATION ? start + 1 : ends[token]);
  }

  /** The token without its sigil, quotes and escapes. */
  String content(int token) {
    int start = contentStart(token);
    return start < ends[token] && text.charAt(start) == '"'
        ? new String(bytes(token), StandardCharsets.UTF_8)
        : text.substring(start, ends[token]);
  }

  /** The bytes that a quoted token stands for. */
  byte[] bytes(int token) {
    byte[] raw =
        text.substring(contentStart(token) + 1, ends[token] - 1).getBytes(StandardCharsets.UTF_8);
    int length = 0;
    for (int i = 0; i < raw.length; i++) {
      byte next = raw[i];
      if (next == '\\' && i + 1 < raw.length && raw[i + 1] == '\\') {
        i++;
      } else if (next == '\\'
          && i + 2 < raw.length
          && HexFormat.isHexDigit(raw[i + 1])
          && HexFormat.isHexDigit(raw[i + 2])) {
        next =
            (byte) (HexFormat.fromHexDigit(raw[i + 1]) << 4 | HexFormat.fromHexDigit(raw[i + 2]));
        i += 2;
      }
      raw[length++] = next;
    }
    return Arrays.copyOf(raw, length);
  }

  SourceLocation location(int token) {
    return locationOfOffset(starts[token]);
  }

  private int contentStart(int token) {
    return switch (kinds[token]) {
      case LOCAL, GLOBAL, METADATA, HASH -> starts[token] + 1;
      default -> starts[token];
    };
  }

  private SourceLocation locationOfOffset(int offset) {
    int found = Arrays.binarySearch(lineStarts, 0, lines, offset);
    int line = found >= 0 ? found : -found - 2;
    return new SourceLocation(file, line + 1, offset - lineStarts[line] + 1);
  }

  private InputException error(int offset, String reason) {
    return new InputException(locationOfOffset(offset), reason);
  }

  /** Takes in what starts at {@code at}, and returns where it ends. */
  private int scan(int at) {
    char c = text.charAt(at);
    return switch (c) {
      case ' ', '\t', '\r', '\f' -> at + 1;
      case '\n' -> newLine(at + 1);
      case ';' -> {
        int end = text.indexOf('\n', at);
        yield end < 0 ? text.length() : end;
      }
      case '/' -> blockComment(at);
      case '%' -> name(TokenKind.LOCAL, at);
      case '@' -> name(TokenKind.GLOBAL, at);
      case '#' -> name(TokenKind.HASH, at);
      case '$', '^' -> name(TokenKind.OTHER_NAME, at);
      case '!' ->
          isNameCharacter(charAt(at + 1))
              ? name(TokenKind.METADATA, at)
              : add(TokenKind.PUNCTUATION, at, at + 1);
      case '"' -> labelOr(TokenKind.STRING, at, endOfString(at));
      case '(', '[', '{', '<' -> open(at);
      case ')', ']', '}', '>' -> close(at);
      case ',', '=', '*', '|', ':' -> add(TokenKind.PUNCTUATION, at, at + 1);
      default -> wordOrNumber(at);
    };
  }

  private int wordOrNumber(int at) {
    char first = text.charAt(at);
    if (!isNameCharacter(first) && first != '+') {
      throw unexpected(at);
    }
    int end = endOfName(at + 1);
    if (first != '-' && first != '+' && (first < '0' || first > '9')) {
      return labelOr(TokenKind.WORD, at, end);
    }
    return labelOr(TokenKind.NUMBER, at, charAt(end) == '+' ? endOfName(end + 1) : end);
  }

  private InputException unexpected(int at) {
    int c = text.codePointAt(at);
    String shown = c > ' ' && c <= '~' ? "'" + (char) c + "'" : String.format("U+%04X", c);
    return error(at, "unexpected character " + shown);
  }

  private int blockComment(int at) {
    if (charAt(at + 1) != '*') {
      throw unexpected(at);
    }
    int end = text.indexOf("*/", at + 2);
    if (end < 0) {
      throw error(at, "this comment is never closed");
    }
    countLines(at, end);
    return end + 2;
  }

  private int labelOr(TokenKind kind, int start, int end) {
    return charAt(end) == ':' ? add(TokenKind.LABEL, start, end) + 1 : add(kind, start, end);
  }

  private int name(TokenKind kind, int at) {
    int end = charAt(at + 1) == '"' ? endOfString(at + 1) : endOfName(at + 1);
    if (end == at + 1) {
      throw error(at, "expected a name after '" + text.charAt(at) + "'");
    }
    return kind == TokenKind.OTHER_NAME ? labelOr(kind, at, end) : add(kind, at, end);
  }

  private int open(int at) {
    if (depth == Limits.NESTING) {
      throw error(at, "brackets nest deeper than the limit of " + Limits.NESTING);
    }
    openBrackets[depth++] = count;
    return add(TokenKind.PUNCTUATION, at, at + 1);
  }

  private int close(int at) {
    if (depth == 0) {
      throw error(at, "this '" + text.charAt(at) + "' closes nothing");
    }
    int partner = openBrackets[--depth];
    char opening = text.charAt(starts[partner]);
    if (OPENING.indexOf(opening) != CLOSING.indexOf(text.charAt(at))) {
      SourceLocation open = location(partner);
      throw error(
          at,
          "this '%c' does not close the '%c' at %s:%s"
              .formatted(text.charAt(at), opening, open.line(), open.column()));
    }
    ends[partner] = count;
    return add(TokenKind.PUNCTUATION, at, at + 1);
  }

  private int endOfString(int quote) {
    int end = text.indexOf('"', quote + 1);
    if (end < 0) {
      throw error(quote, "this string is never closed");
    }
    countLines(quote, end);
    return end + 1;
  }

  private void countLines(int from, int to) {
    for (int at = from; at < to; at++) {
      if (text.charAt(at) == '\n') {
        newLine(at + 1);
      }
    }
  }

  private int endOfName(int from) {
    int end = from;
    while (isNameCharacter(charAt(end))) {
      end++;
    }
    return end;
  }

  private char charAt(int at) {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private static boolean isNameCharacter(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= '0' && c <= '9')
        || (c >= 'A' && c <= 'Z')
        || c == '.'
        || c == '_'
        || c == '-'
        || c == '$';
  }

  private int newLine(int start) {
    if (lines == lineStarts.length) {
      lineStarts = Arrays.copyOf(lineStarts, lines * 2);
    }
    lineStarts[lines++] = start;
    return start;
  }

  private int add(TokenKind kind, int start, int end) {
    if (count == kinds.length) {
      kinds = Arrays.copyOf(kinds, count * 2);
      starts = Arrays.copyOf(starts, count * 2);
      ends = Arrays.copyOf(ends, count * 2);
    }
    kinds[count] = kind;
    starts[count] = start;
    ends[count++] = end;
    return end;
  }
}
