package dev.lowtide.run.device;

/** Frees a piece of memory once it has been closed and nobody is using it, whichever is later. */
final class Lease {
  private final Runnable free;
  private int users;
  private boolean isClosed;

  Lease(Runnable free) {
    this.free = free;
  }

  synchronized boolean isClosed() {
    return isClosed;
  }

  synchronized void acquire() {
    if (isClosed) {
      throw new Refusal("has been closed");
    }
    users++;
  }

  synchronized void release() {
    if (--users == 0 && isClosed) {
      free.run();
    }
  }

  synchronized void close() {
    if (!isClosed) {
      isClosed = true;
      if (users == 0) {
        free.run();
      }
    }
  }
}
