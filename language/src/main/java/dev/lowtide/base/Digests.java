package dev.lowtide.base;

import java.util.HexFormat;

/** Hashes of contents. */
public final class Digests {
  private Digests() {}

  /** In lower-case hexadecimal. */
  public static String sha256(byte[] bytes) {
    try {
      return HexFormat.of()
          .formatHex(java.security.MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (java.security.NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
