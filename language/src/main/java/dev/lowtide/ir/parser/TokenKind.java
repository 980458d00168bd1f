package dev.lowtide.ir.parser;

/** The kinds of token. */
enum TokenKind {
  /** A keyword, or a primitive type. */
  WORD,
  /** A word, number or string and its colon. */
  LABEL,
  /** {@code %name} */
  LOCAL,
  /** {@code @name} */
  GLOBAL,
  /** {@code !name} or {@code !1} */
  METADATA,
  /** {@code #1} or {@code #dbg_value} */
  HASH,
  /** {@code $comdat}, or {@code ^1} of a summary. */
  OTHER_NAME,
  NUMBER,
  STRING,
  PUNCTUATION,
  END
}
