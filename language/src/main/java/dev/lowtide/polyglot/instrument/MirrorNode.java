package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.GenerateWrapper;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.interop.NodeLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import org.jspecify.annotations.Nullable;

/** A node that tools can attach to, and ask for its variables. */
@GenerateWrapper(yieldExceptions = TurnOver.class, resumeMethodPrefix = "resume")
@ExportLibrary(NodeLibrary.class)
abstract class MirrorNode extends Node implements InstrumentableNode {
  abstract void execute(VirtualFrame frame);

  /** Goes on with what was under way when the strand's last turn ended. */
  abstract void resume(VirtualFrame frame);

  @Override
  public final boolean isInstrumentable() {
    return !(this instanceof WrapperNode);
  }

  @Override
  public final WrapperNode createWrapper(ProbeNode probe) {
    return new MirrorNodeWrapper(this, probe);
  }

  @ExportMessage
  final boolean hasScope(@Nullable Frame frame) {
    return frame != null && frame.getArguments().length > 0;
  }

  @ExportMessage
  final Object getScope(@Nullable Frame frame, @SuppressWarnings("unused") boolean onEntry)
      throws UnsupportedMessageException {
    if (frame == null || !hasScope(frame)) {
      throw UnsupportedMessageException.create();
    }
    return scopeOf(Activation.of(frame));
  }

  @TruffleBoundary
  private Object scopeOf(Activation call) {
    return new ScopeObject(new Environment(call), getRootNode());
  }
}
