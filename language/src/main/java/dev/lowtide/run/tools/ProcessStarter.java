package dev.lowtide.run.tools;

import java.io.IOException;
import java.util.List;

/** Starts the processes of outside tools. */
public interface ProcessStarter {
  /** Who does so for this thread, if not the JVM itself. */
  ScopedValue<ProcessStarter> CURRENT = ScopedValue.newInstance();

  /** Starts {@code command}, which runs {@code tool} under limits, with its streams in files. */
  Process start(String tool, List<String> command) throws IOException;
}
