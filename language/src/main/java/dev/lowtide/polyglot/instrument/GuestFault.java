package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.base.KernelFault;
import java.util.List;

/** A kernel's fault as an exception of the language, with a frame for each call that led to it. */
@ExportLibrary(InteropLibrary.class)
public final class GuestFault extends AbstractTruffleException {
  private static final long serialVersionUID = 1L;

  /** A function that was under way, and how far it had come. */
  public record Call(String function, SourceSection place) {}

  private final KernelFault fault;

  GuestFault(KernelFault fault, Node location) {
    super(fault.message().toString(), location);
    this.fault = fault;
  }

  /**
   * Throws the fault of a launch that had no frames. Truffle takes a stack trace from the frames
   * that an exception passes, so this makes them.
   *
   * @param calls the kernel first
   */
  public static GuestFault raise(TruffleLanguage<?> language, KernelFault fault, List<Call> calls) {
    new StandIn(language, fault, calls).getCallTarget().call();
    throw new AssertionError("the innermost call throws");
  }

  public KernelFault fault() {
    return fault;
  }

  @ExportMessage
  @TruffleBoundary
  Object toDisplayString(@SuppressWarnings("unused") boolean allowSideEffects) {
    return fault.message().toString();
  }

  private static final class StandIn extends RootNode {
    private final TruffleLanguage<?> language;
    private final KernelFault fault;
    private final List<Call> calls;

    StandIn(TruffleLanguage<?> language, KernelFault fault, List<Call> calls) {
      super(language);
      this.language = language;
      this.fault = fault;
      this.calls = calls;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      return descend();
    }

    @TruffleBoundary
    private Object descend() {
      if (calls.size() == 1) {
        throw new GuestFault(fault, this);
      }
      return new StandIn(language, fault, calls.subList(1, calls.size()))
          .getCallTarget()
          .call(this);
    }

    @Override
    public String getName() {
      return calls.getFirst().function();
    }

    @Override
    public SourceSection getSourceSection() {
      return calls.getFirst().place();
    }

    @Override
    protected boolean isInstrumentable() {
      return false;
    }
  }
}
