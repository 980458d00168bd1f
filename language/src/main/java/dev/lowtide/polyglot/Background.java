package dev.lowtide.polyglot;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.interop.InteropLibrary;
import dev.lowtide.base.CompilerThreads;
import dev.lowtide.run.tools.ProcessStarter;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs compilers and kernels on a thread of their own, while the context's thread waits where
 * Truffle can stop it. So the executors need no safepoints, their nodes belong to no context, and
 * the depth of the embedder's stack does not matter. A job may touch none of the caller's objects.
 */
final class Background {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          CompilerThreads.builder().daemon().name("lowtide-", 1).factory());

  private record Outcome<T>(Optional<T> result, @Nullable Throwable failure) {}

  private Background() {}

  /**
   * Returns or throws what the job does. If the context is stopped first, the job is interrupted.
   */
  static <T> T run(Supplier<T> job) {
    ScopedValue.Carrier withTools =
        ScopedValue.where(ProcessStarter.CURRENT, LowtideLanguage.currentContext().tools());
    Future<T> future = THREADS.submit(() -> withTools.call(job::get));
    try {
      Outcome<T> outcome =
          TruffleSafepoint.setBlockedThreadInterruptibleFunction(
              InteropLibrary.getUncached(), Background::await, future);
      return switch (outcome.failure()) {
        case null -> outcome.result().orElseThrow();
        case Error error -> throw error;
        default -> throw (RuntimeException) outcome.failure();
      };
    } finally {
      future.cancel(true);
    }
  }

  private static <T> Outcome<T> await(Future<T> future) throws InterruptedException {
    try {
      return new Outcome<>(Optional.of(future.get()), null);
    } catch (ExecutionException e) {
      return new Outcome<>(Optional.empty(), e.getCause());
    }
  }
}
