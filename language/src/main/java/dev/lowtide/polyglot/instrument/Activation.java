package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.Node;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function by a strand. It is the only argument of a frame.
 *
 * @param isResumed whether the call was under way when the strand's last turn ended
 */
record Activation(WatchedLaunch launch, Strand strand, int depth, boolean isResumed) {
  static Activation of(Frame frame) {
    return (Activation) frame.getArguments()[0];
  }

  /** Whether the strand is in a function that this one has called. */
  boolean isCalling() {
    return strand.depth() > depth + 1;
  }

  Activation callee(boolean resumed) {
    return new Activation(launch, strand, depth + 1, resumed);
  }

  /** The statement that this call has come to; null once it has returned. */
  Outline.@Nullable Spot spot() {
    return strand.depth() > depth ? strand.spotAt(depth) : null;
  }

  void call(@Nullable Node caller) {
    launch.mirror().rootOf(strand.spotAt(depth)).getCallTarget().call(caller, this);
  }
}
