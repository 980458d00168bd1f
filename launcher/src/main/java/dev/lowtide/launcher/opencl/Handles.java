package dev.lowtide.launcher.opencl;

import java.lang.foreign.Arena;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives objects their handles. A handle is the address of a word that points to the dispatch table,
 * which is how the ICD loader finds the driver. Those words are never freed, and reused only much
 * later, so that a stale handle gives an error and no crash.
 */
final class Handles {
  private static final int BATCH = 512;
  private static final int RESTING = 1 << 16;

  private final long dispatchTable;
  private final Map<Long, Resource> objects = new ConcurrentHashMap<>();
  private final Deque<Long> stale = new ArrayDeque<>();
  private long batch;
  private int used = BATCH;

  Handles(long dispatchTable) {
    this.dispatchTable = dispatchTable;
  }

  /** A handle that stands for no {@link Resource}. */
  synchronized long fresh() {
    if (stale.size() > RESTING) {
      return stale.remove();
    }
    if (used == BATCH) {
      batch = Arena.global().allocate((long) BATCH * Long.BYTES, Long.BYTES).address();
      used = 0;
    }
    Host.setWord(batch, used, dispatchTable);
    return batch + (long) Long.BYTES * used++;
  }

  long add(Resource object) {
    long handle = fresh();
    objects.put(handle, object);
    return handle;
  }

  synchronized void remove(long handle) {
    objects.remove(handle);
    stale.add(handle);
  }

  @Nullable Resource find(long handle) {
    return objects.get(handle);
  }
}
