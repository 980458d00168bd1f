package dev.lowtide.launcher.opencl;

import java.util.List;

/**
 * An object that the client knows by a handle. It lives as long as the client has a reference to
 * it, or another object or a command holds it.
 */
abstract class Resource {
  final Platform platform;
  private final List<Resource> owners;
  private long handle;
  private int references = 1;
  private int holds;

  /** Takes the objects that must outlive this one. */
  Resource(Platform platform, Resource... owners) {
    this.platform = platform;
    this.owners = List.of(owners);
  }

  /** Makes the finished object known, and gives its handle. */
  final long publish() {
    owners.forEach(Resource::hold);
    handle = platform.handles.add(this);
    return handle;
  }

  final long handle() {
    return handle;
  }

  /** As a query gives it: an object that is only held still exists. */
  final synchronized int referenceCount() {
    return Math.max(references, 1);
  }

  final synchronized void retain() {
    requireAlive();
    references++;
  }

  /** Drops one of the client's references, and says whether it had one. */
  final boolean release() {
    synchronized (this) {
      if (references == 0) {
        return false;
      } else if (--references + holds > 0) {
        return true;
      }
    }
    end();
    return true;
  }

  final synchronized void hold() {
    requireAlive();
    holds++;
  }

  final void letGo() {
    synchronized (this) {
      if (references + --holds > 0) {
        return;
      }
    }
    end();
  }

  final synchronized boolean isAlive() {
    return references + holds > 0;
  }

  private void requireAlive() {
    if (!isAlive()) {
      throw Status.INVALID_OPERATION.because("another thread has released an argument");
    }
  }

  private void end() {
    platform.handles.remove(handle);
    destroy();
    owners.forEach(Resource::letGo);
  }

  /** Frees what the object has. */
  void destroy() {}
}
