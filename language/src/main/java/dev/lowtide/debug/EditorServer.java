package dev.lowtide.debug;

import com.oracle.truffle.api.debug.Debugger;
import dev.lowtide.base.GlobalId;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.polyglot.Debuggee;
import dev.lowtide.polyglot.LowtideLanguage;
import dev.lowtide.polyglot.instrument.WatchedLaunch;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.io.IOAccess;
import org.jspecify.annotations.Nullable;

/** Serves one editor through GraalVM's tool for the Debug Adapter Protocol. */
public final class EditorServer {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String CONNECTION_THREAD = "DAP client connection thread";
  private static final Duration PATIENCE = Duration.ofSeconds(5);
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
    Server server = start(port, out, err);

    Thread runner = Thread.currentThread();
    Thread.ofPlatform().daemon().start(() -> server.giveUpAtHangUp(launch, runner));
    try {
      // The tool looks whether a source's file can be read, and else sends its text.
      Context context =
          Context.newBuilder(LowtideLanguage.ID)
              .engine(server.engine)
              .allowIO(IOAccess.ALL)
              .build();
      return debuggee.run(context, launch);
    } catch (PolyglotException e) {
      server.requireDueToEditor(e);
      return Optional.empty(); // The editor has ended the launch.
    } finally {
      server.close();
    }
  }

  /**
   * The tool's only sign that an editor has hung up is the end of its {@code connection} thread.
   */
  private static final class Server {
    private final Engine engine;
    private final Thread connection;
    private boolean isClosing;

    Server(Engine engine, Thread connection) {
      this.engine = engine;
      this.connection = connection;
    }

    private boolean hasSession() {
      return Debugger.find(engine).getSessionCount() > 0;
    }

    /** An editor that goes without a word would leave the kernel standing for ever. */
    void giveUpAtHangUp(WatchedLaunch launch, Thread runner) {
      if (ends(ChronoUnit.FOREVER.getDuration())) {
        launch.giveUp();
        synchronized (this) {
          if (!isClosing) {
            runner.interrupt();
          }
        }
      }
    }

    /**
     * Closing tells the editor that the launch has ended. But after a request to disconnect, the
     * tool no longer ends its thread, and an engine cannot close before the editor has hung up.
     */
    void close() {
      synchronized (this) {
        isClosing = true;
        if (!connection.isAlive()) {
          Thread.interrupted(); // That was only to wake the kernel.
        }
      }
      if (hasSession() || ends(PATIENCE)) {
        try {
          engine.close(true);
        } catch (PolyglotException e) {
          requireDueToEditor(e);
        }
      }
    }

    /**
     * An editor may cancel the launch, and the tool throws when it writes to one that has hung up.
     */
    void requireDueToEditor(PolyglotException failure) {
      if (!failure.isCancelled()
          && !String.valueOf(failure.getMessage()).contains(SocketException.class.getName())) {
        throw failure;
      }
    }

    private boolean ends(Duration limit) {
      try {
        return connection.join(limit);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
  }

  private static synchronized Server start(int port, PrintStream out, PrintStream err) {
    Set<Thread> others = Thread.getAllStackTraces().keySet();
    Engine engine;
    try {
      engine =
          Engine.newBuilder(LowtideLanguage.ID)
              .option("engine.WarnInterpreterOnly", "false")
              .out(out)
              .err(err)
              .option("dap", LOOPBACK + ":" + port)
              .option("dap.WaitAttached", "true")
              .option("log.dap.level", "OFF")
              .build();
    } catch (IllegalArgumentException e) {
      throw error("serving an editor needs the jar of org.graalvm.tools:dap-tool");
    }
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals(CONNECTION_THREAD) && !others.contains(thread))
        .map(thread -> new Server(engine, thread))
        .findFirst()
        .orElseThrow(() -> error("the server for editors has not started"));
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
