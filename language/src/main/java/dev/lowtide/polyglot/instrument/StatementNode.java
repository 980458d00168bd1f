package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.base.KernelFault;
import java.util.HashSet;
import java.util.Set;

/**
 * One line of one function. It lasts until the strand leaves the line, or goes round a loop within
 * it.
 */
final class StatementNode extends MirrorNode {
  private final Outline.Spot spot;
  private final SourceSection section;

  StatementNode(Outline.Spot spot, SourceSection section) {
    this.spot = spot;
    this.section = section;
  }

  @Override
  public SourceSection getSourceSection() {
    return section;
  }

  @Override
  public boolean hasTag(Class<? extends Tag> tag) {
    return tag == StandardTags.StatementTag.class;
  }

  @Override
  void execute(VirtualFrame frame) {
    finish(Activation.of(frame));
  }

  @Override
  void resume(VirtualFrame frame) {
    Activation call = Activation.of(frame);
    if (call.isCalling()) {
      call.callee(true).call(this);
    }
    finish(call);
  }

  private void finish(Activation call) {
    Set<Object> landings = new HashSet<>();
    while (spot.equals(call.spot())) {
      if (call.isCalling()) {
        call.callee(false).call(this);
        continue;
      }
      Object landing = call.strand().landing();
      if (landing != null && !landings.add(landing)) {
        return;
      }
      call.launch().poll(this);
      try {
        call.strand().advance();
      } catch (KernelFault fault) {
        throw call.launch().asGuestFault(fault, this);
      }
      if (call.strand().isWaiting()) {
        throw new TurnOver();
      }
    }
  }
}
