package dev.lowtide.base;

/** Threads whose stacks are deep enough for the most nested input that is accepted. */
public final class CompilerThreads {
  private static final long STACK_BYTES = 16 << 20;

  private CompilerThreads() {}

  public static Thread.Builder.OfPlatform builder() {
    return Thread.ofPlatform().stackSize(STACK_BYTES);
  }
}
