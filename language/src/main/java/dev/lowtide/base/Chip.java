package dev.lowtide.base;

import java.util.Locale;

/** One member of a {@link Gpu} family, with the facts in which its siblings may differ. */
public enum Chip {
  TAHITI(1024, 32 << 10),
  CYPRESS(256, 32 << 10);

  private final int largestGroup;
  private final int localBytes;

  Chip(int largestGroup, int localBytes) {
    this.largestGroup = largestGroup;
    this.localBytes = localBytes;
  }

  /** How many work-items a work-group may have. */
  public int largestGroup() {
    return largestGroup;
  }

  /** How much local memory a work-group may have. */
  public int localBytes() {
    return localBytes;
  }

  /** As LLVM's {@code -mcpu} and libclc spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
