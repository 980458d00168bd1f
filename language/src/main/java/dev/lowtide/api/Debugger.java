package dev.lowtide.api;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.debug.Conversation;
import dev.lowtide.debug.EditorServer;
import dev.lowtide.polyglot.Debuggee;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Steps through a launch, as {@code lowtide debug} does. With {@link Executor#IR} it goes by the
 * lines of the OpenCL C or the IR, and with {@link Executor#EMULATOR} by machine instructions.
 */
public final class Debugger {
  private final Debuggee debuggee;
  private final @Nullable GlobalId workItem;

  Debugger(Debuggee debuggee, @Nullable GlobalId workItem) {
    this.debuggee = debuggee;
    this.workItem = workItem;
  }

  /**
   * Returns a debugger that stops only in one work-item, or in its wave, and at any fault.
   *
   * @param globalId such as {@code 5} or {@code 3,1}
   * @throws BadInputException if the launch has no such work-item
   */
  public Debugger withWorkItem(String globalId) {
    return BadInputException.translating(
        () ->
            new Debugger(
                debuggee,
                debuggee.grid().workItem(globalId, SourceLocation.startOf("<--work-item>"))));
  }

  /**
   * Obeys gdb's commands, one a line, up to {@code quit} or the end of {@code in}.
   *
   * @param isInteractive whether to prompt, and to repeat the last command at an empty line
   * @return whether the last launch had a fault, which has then been shown
   */
  public boolean converse(InputStream in, PrintStream out, PrintStream err, boolean isInteractive) {
    return BadInputException.translating(
        () -> new Conversation(debuggee, workItem, in, out, err, isInteractive).hold());
  }

  /**
   * Waits on the loopback address for an editor that speaks the Debug Adapter Protocol, and runs
   * the launch once for it. This needs {@code org.graalvm.tools:dap-tool}, which the package has.
   *
   * @param port 0 for any that is free; {@code out} is told which
   * @throws KernelFaultException if the kernel is at fault
   */
  public void serve(int port, PrintStream out, PrintStream err) {
    Optional<KernelFault> fault =
        BadInputException.translating(() -> EditorServer.serve(debuggee, workItem, port, out, err));
    if (fault.isPresent()) {
      throw new KernelFaultException(fault.get());
    }
  }
}
