package dev.lowtide.launcher.opencl;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the client's callbacks in order, on a thread of their own, so that none stops the device.
 */
final class Callbacks {
  /** A callback may need a lock that the waiting thread has, so the wait for it must end. */
  private static final Duration PATIENCE = Duration.ofMillis(500);

  private static final ScopedValue<Boolean> IN_CALLBACK = ScopedValue.newInstance();

  private @Nullable Executor thread;
  private volatile @Nullable CountDownLatch last;

  synchronized void post(Runnable callback) {
    if (thread == null) {
      thread =
          Executors.newSingleThreadExecutor(
              Thread.ofPlatform().daemon().name("lowtide-callbacks").factory());
    }
    var done = new CountDownLatch(1);
    last = done;
    thread.execute(
        () -> {
          ScopedValue.where(IN_CALLBACK, true).run(callback);
          done.countDown();
        });
  }

  /**
   * Lets the callbacks that are due run. OpenCL does not promise that a wait includes them, but
   * programs count on it.
   */
  void settle() {
    CountDownLatch done = last;
    if (done == null || done.getCount() == 0 || IN_CALLBACK.isBound()) {
      return;
    }
    try {
      if (!done.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
        done.countDown();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
