package dev.lowtide.dag;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;

/**
 * A node that reads or writes memory. Most reach only one of a launch's buffers, so a running node
 * remembers which. The memory is only a guess that is checked, so threads may race for it.
 */
public abstract class AccessNode extends DagNode {
  private static final int NONE_YET = -1;
  private static final int SEVERAL = -2;

  @CompilationFinal private int usualBuffer = NONE_YET;

  /** The number of the only buffer that this node has reached, or a negative one. */
  public final int usualBuffer() {
    return usualBuffer;
  }

  /** Notes an access that was not to the usual buffer. */
  public final void reach(int buffer) {
    if (usualBuffer != SEVERAL) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      usualBuffer = usualBuffer == NONE_YET ? buffer : SEVERAL;
    }
  }

  /** Whether it has reached so many buffers that it no longer guesses. */
  public final boolean reachesSeveral() {
    return usualBuffer == SEVERAL;
  }
}
