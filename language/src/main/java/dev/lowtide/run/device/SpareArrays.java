package dev.lowtide.run.device;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A fresh array costs as much as a copy, since the JVM clears it. So the last launch's are kept.
 */
public final class SpareArrays {
  private final List<SoftReference<byte[]>> spare = new ArrayList<>();

  /** An array with any contents. */
  synchronized byte[] take(int size) {
    for (Iterator<SoftReference<byte[]>> rest = spare.iterator(); rest.hasNext(); ) {
      byte[] bytes = rest.next().get();
      if (bytes != null && bytes.length == size) {
        rest.remove();
        return bytes;
      }
    }
    return new byte[size];
  }

  /** Takes back arrays that no kernel is using any more. */
  synchronized void recycle(List<byte[]> arrays) {
    spare.clear();
    arrays.forEach(bytes -> spare.add(new SoftReference<>(bytes)));
  }
}
