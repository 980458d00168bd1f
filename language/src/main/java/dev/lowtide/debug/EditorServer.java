package dev.lowtide.debug;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.polyglot.Debuggee;
import dev.lowtide.polyglot.instrument.WatchedLaunch;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Optional;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.jspecify.annotations.Nullable;

/** Serves one editor through GraalVM's tool for the Debug Adapter Protocol. */
public final class EditorServer {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int FIRST_PORT = 1024;
  private static final int LAST_PORT = 65535;

  private EditorServer() {}

  /**
   * Waits for the editor, and runs the launch once.
   *
   * @param port 0 for any that is free
   * @return the kernel's fault, if it had one
   */
  public static Optional<KernelFault> serve(
      Debuggee debuggee, @Nullable GlobalId workItem, int port, PrintStream out, PrintStream err) {
    requireFree(port);
    WatchedLaunch launch = debuggee.newLaunch();
    launch.choose(workItem);
    Context context = open(port, out, err);
    try {

      return debuggee.run(context, launch);
    } catch (PolyglotException e) {
      if (!e.isCancelled()) {
        throw e;
      }
      return Optional.empty(); // The editor has ended the launch.
    } finally {
      context.close(true);
    }
  }

  private static Context open(int port, PrintStream out, PrintStream err) {
    try {
      return Contexts.builder(out, err)
          .option("dap", LOOPBACK + ":" + port)
          .option("dap.WaitAttached", "true")
          .build();
    } catch (IllegalArgumentException e) {
      throw error("serving an editor needs the jar of org.graalvm.tools:dap-tool");
    }
  }

  /** If the tool cannot listen, it only prints that, and the kernel runs unwatched. */
  private static void requireFree(int port) {
    if (port != 0 && (port < FIRST_PORT || port > LAST_PORT)) {
      throw error("the port must be 0, or from " + FIRST_PORT + " to " + LAST_PORT);
    }
    try {
      new ServerSocket(port, 1, InetAddress.ofLiteral(LOOPBACK)).close();
    } catch (IOException e) {
      throw error("cannot listen on port " + port + ": " + e.getMessage());
    }
  }

  private static InputException error(String reason) {
    return new InputException(SourceLocation.startOf("<--dap>"), reason);
  }
}
