package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.WorkItem;

/** Sends a message with a dword to the hardware around the shader. In a launch nothing listens. */
public final class MessageNode extends OutputNode {
  /** The operand of {@code s_sendmsg}, and whether the wave then halts until it is woken. */
  public record Content(int code, boolean halts) {
    @Override
    public String toString() {
      return code + (halts ? " halt" : "");
    }
  }

  private final Content content;

  public MessageNode(Content content) {
    this.content = content;
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {}

  @Override
  public Content attributes() {
    return content;
  }
}
