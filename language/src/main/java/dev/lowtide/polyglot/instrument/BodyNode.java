package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.source.SourceSection;
import java.util.Arrays;

/** A function's statements. They run in whatever order the strand comes to them. */
final class BodyNode extends MirrorNode {
  private final int routine;
  private final SourceSection section;
  @Children private final MirrorNode[] statements;

  BodyNode(int index, Outline.Routine outline) {
    routine = index;
    section = outline.section();
    statements = new MirrorNode[outline.statements().size()];
    Arrays.setAll(
        statements,
        i -> new StatementNode(new Outline.Spot(index, i), outline.statements().get(i)));
  }

  @Override
  public SourceSection getSourceSection() {
    return section;
  }

  @Override
  public boolean hasTag(Class<? extends Tag> tag) {
    return tag == StandardTags.RootTag.class || tag == StandardTags.RootBodyTag.class;
  }

  @Override
  void execute(VirtualFrame frame) {
    Activation call = Activation.of(frame);
    for (Outline.Spot spot = call.spot();
        spot != null && spot.routine() == routine;
        spot = call.spot()) {
      statements[spot.statement()].execute(frame);
    }
  }

  /** The statement in which the strand waited is done with, unless it has a fault to throw. */
  @Override
  void resume(VirtualFrame frame) {
    Activation call = Activation.of(frame);
    Strand strand = call.strand();
    if (call.isCalling() || strand.isAtFault()) {
      statements[strand.spotAt(call.depth()).statement()].resume(frame);
    } else {
      call.launch().hasReturned();
      strand.beginTurn();
      if (strand.isWaiting() && !strand.isAtFault()) {
        throw new TurnOver();
      }
    }
    execute(frame);
  }
}
