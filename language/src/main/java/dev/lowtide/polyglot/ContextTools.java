package dev.lowtide.polyglot;

import com.oracle.truffle.api.TruffleFile;
import com.oracle.truffle.api.TruffleLanguage;
import dev.lowtide.base.Temporary;
import dev.lowtide.run.tools.ProcessStarter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Starts outside tools as one context's own processes, and so through its {@code ProcessHandler}.
 */
final class ContextTools implements ProcessStarter {
  /**
   * The context has refused. Unlike bad input, that says nothing about other contexts with the same
   * source.
   */
  static final class Denial extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Denial(String reason) {
      super(reason);
    }
  }

  private final TruffleLanguage.Env env;
  private final List<Process> started = new ArrayList<>();
  private boolean isClosing;

  ContextTools(TruffleLanguage.Env env) {
    this.env = env;
  }

  @Override
  public synchronized Process start(String tool, List<String> command) {
    if (isClosing) {
      throw new CancellationException("the context is closing");
    }
    started.removeIf(process -> !process.isAlive());
    try {
      // Left to itself, Truffle would ask for the working folder, which a context without IO
      // refuses.
      TruffleFile folder = env.getPublicTruffleFile(System.getProperty("user.dir"));
      started.add(env.newProcessBuilder(command.toArray(String[]::new)).directory(folder).start());
      return started.getLast();
    } catch (IOException | SecurityException e) {
      throw new Denial("the context does not run " + tool + ": " + e.getMessage());
    }
  }

  /**
   * A job that was stopped may still be ending, but Truffle lets no process outlive its context.
   */
  synchronized void endAll() {
    isClosing = true;
    started.forEach(Temporary::kill);
  }
}
