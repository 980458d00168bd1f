package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The Truffle nodes of an {@link Outline}, in one engine. Launches and threads share them. */
public final class Mirror {
  private final TruffleLanguage<?> language;
  private final List<RootNode> roots = new ArrayList<>();
  private volatile boolean haveToolsChanged;

  /** Shows the nodes to the tools. The thread must be in a context of the language. */
  public Mirror(TruffleLanguage<?> language, Outline outline) {
    this.language = language;
    for (Outline.Routine routine : outline.routines()) {
      roots.add(new FunctionRoot(roots.size(), routine));
    }
    // Tools attach to a root when it is first called. Without an argument, the call does no more.
    roots.forEach(RootNode::getCallTarget);
    roots.forEach(root -> root.getCallTarget().call());
    haveToolsChanged = false;
  }

  /** Whether a tool has attached to some node. One that has left since may still count. */
  public boolean isWatched() {
    return roots.stream()
        .anyMatch(root -> NodeUtil.findFirstNodeInstance(root, ProbeNode.class) != null);
  }

  /** Whether a tool may have come or left since the mirror was made. */
  public boolean haveToolsChanged() {
    return haveToolsChanged;
  }

  RootNode rootOf(Outline.Spot spot) {
    return roots.get(spot.routine());
  }

  Node anyNode() {
    return roots.isEmpty() ? InteropLibrary.getUncached() : roots.getFirst();
  }

  @SuppressWarnings("unchecked") // Every subclass of TruffleLanguage is one of some context type.
  Class<? extends TruffleLanguage<?>> languageClass() {
    return (Class<? extends TruffleLanguage<?>>) language.getClass();
  }

  private final class FunctionRoot extends RootNode {
    private final Outline.Routine routine;
    @Child private MirrorNode body;

    FunctionRoot(int index, Outline.Routine routine) {
      super(language);
      this.routine = routine;
      body = new BodyNode(index, routine);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      if (frame.getArguments().length > 0) {
        if (Activation.of(frame).isResumed()) {
          body.resume(frame);
        } else {
          body.execute(frame);
        }
      }
      return true; // A call must give some value.
    }

    @Override
    public String getName() {
      return routine.name();
    }

    @Override
    public SourceSection getSourceSection() {
      return routine.section();
    }

    @Override
    protected boolean isSameFrame(Frame first, Frame second) {
      Activation one = Activation.of(first);
      Activation other = Activation.of(second);
      return one.strand().equals(other.strand()) && one.depth() == other.depth();
    }

    @Override
    protected void prepareForInstrumentation(Set<Class<?>> tags) {
      haveToolsChanged = true;
    }

    /** All the work is the executor's, so Graal would gain nothing. */
    @Override
    protected boolean prepareForCompilation(boolean rootCompilation, int tier, boolean lastTier) {
      return false;
    }
  }
}
