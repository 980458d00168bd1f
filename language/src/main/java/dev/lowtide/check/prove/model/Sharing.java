package dev.lowtide.check.prove.model;

import dev.lowtide.term.Bits;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What other work-items may do to the buffers while this one runs. In a launch without a race they
 * leave alone the bytes that its IR reads, and the buffers that the IR never writes. Machine code
 * may read other bytes too, but cannot count on them to stay as they were.
 */
public final class Sharing {
  private final Set<Area> written = new HashSet<>();
  private final List<AreaAccess> reads;

  /** The buffers that {@link #read} has been filled in for. Few ever need it. */
  private final Set<Area> marked = new HashSet<>();

  /** Ones in the bytes that the IR reads. */
  private final Journal read;

  /** Takes the accesses of the IR. */
  public Sharing(AnyLaunch launch, List<AreaAccess> reads, List<AreaAccess> writes) {
    this.reads = reads;
    writes.forEach(write -> written.add(write.region()));
    written.retainAll(launch.buffers().values());
    read = Journal.ofZeros(launch.simplifier());
  }

  public boolean isWritten(Area region) {
    return written.contains(region);
  }

  /** Ones in the bytes of an access to a written buffer that another work-item may change. */
  public Bits unsteady(AreaAccess access) {
    if (marked.add(access.region())) {
      reads.stream().filter(own -> own.region().equals(access.region())).forEach(read::mark);
    }
    return read.load(access).not();
  }
}
