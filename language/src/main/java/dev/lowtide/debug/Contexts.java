package dev.lowtide.debug;

import dev.lowtide.polyglot.LowtideLanguage;
import java.io.PrintStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.io.IOAccess;

/** The contexts in which launches are debugged. */
final class Contexts {
  private Contexts() {}

  /** The server for editors looks whether a source's file can be read, and else sends its text. */
  static Context.Builder builder(PrintStream out, PrintStream err) {
    return Context.newBuilder(LowtideLanguage.ID)
        .option("engine.WarnInterpreterOnly", "false")
        .allowIO(IOAccess.ALL)
        .out(out)
        .err(err);
  }
}
