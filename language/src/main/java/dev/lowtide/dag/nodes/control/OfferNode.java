package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.WorkItem;

/**
 * Offers a dword to the other lanes of the wave, and waits for them. It is the last effect of its
 * block, and an {@link ExchangeNode} in the next one reads the offers.
 */
public final class OfferNode extends OutputNode {
  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    item.wave().offer((int) readLong(frame, 1));
  }

  @Override
  public boolean makesOffer() {
    return true;
  }

  @Override
  public boolean isBarrier() {
    return true;
  }
}
