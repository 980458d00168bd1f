package dev.lowtide.run;

import dev.lowtide.base.InputException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result that is computed at most once. A refusal of the input is remembered too. */
public final class Once<T> {
  private final Supplier<T> compute;
  private @Nullable T result;
  private @Nullable InputException refusal;

  public Once(Supplier<T> compute) {
    this.compute = compute;
  }

  public synchronized T get() {
    if (refusal != null) {
      throw refusal;
    }
    try {
      if (result == null) {
        result = compute.get();
      }
      return result;
    } catch (InputException e) {
      refusal = e;
      throw e;
    }
  }
}
