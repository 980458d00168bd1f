package dev.lowtide.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A file or folder, with the processes that work in it. All of it goes away when this is closed, or
 * when the JVM is told to end, as by Ctrl-C.
 */
public final class Temporary implements AutoCloseable {
  /** Another thread may add a file to a folder that is being deleted. */
  private static final int DELETIONS = 3;

  private static final Set<Temporary> OPEN = new HashSet<>();
  private static boolean isEnding;

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(Temporary::closeAll, "lowtide clean-up"));
    } catch (IllegalStateException e) {
      // First used from a shutdown hook, which the JVM lets finish.
    }
  }

  private final Path path;
  private final List<Process> processes = new ArrayList<>();
  private boolean isClosed;

  private Temporary(Path path) {
    this.path = path;
  }

  /** A new folder among the system's temporary files. */
  public static synchronized Temporary folder() throws IOException {
    if (isEnding) {
      throw ending();
    }
    return opened(Files.createTempDirectory("lowtide"));
  }

  /** A new, empty file. */
  static synchronized Temporary file(Path path, FileAttribute<?>... attributes) throws IOException {
    return opened(Files.createFile(path, attributes));
  }

  private static Temporary opened(Path path) {
    var temporary = new Temporary(path);
    OPEN.add(temporary);
    return temporary;
  }

  public Path path() {
    return path;
  }

  /** Starts a process. */
  public interface Start {
    Process start() throws IOException;
  }

  /** Starts a process that does not outlive this. */
  public synchronized Process start(Start builder) throws IOException {
    requireOpen();
    processes.add(builder.start());
    return processes.getLast();
  }

  /** Throws if the JVM's end has closed this. What went wrong since then is not worth a report. */
  public synchronized void requireOpen() {
    if (isClosed) {
      throw ending();
    }
  }

  private static CancellationException ending() {
    return new CancellationException("the JVM is shutting down");
  }

  @Override
  public void close() {
    synchronized (this) {
      isClosed = true;
      processes.forEach(Temporary::kill);
      for (int i = 0; i < DELETIONS && Files.exists(path, LinkOption.NOFOLLOW_LINKS); i++) {
        delete();
      }
    }
    synchronized (Temporary.class) {
      OPEN.remove(this);
    }
  }

  /** Ends a process and its children, and waits a moment for that. */
  public static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> children = descendantsOf(process);
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
    }
  }

  private static List<ProcessHandle> descendantsOf(Process process) {
    try {
      return process.descendants().toList();
    } catch (UnsupportedOperationException e) {
      return List.of(); // A polyglot context's process has no handle.
    }
  }

  private void delete() {
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.toList().reversed()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException | UncheckedIOException e) {
      // The work's result stands without this.
    }
  }

  private static void closeAll() {
    List<Temporary> open;
    synchronized (Temporary.class) {
      isEnding = true;
      open = List.copyOf(OPEN);
    }
    open.forEach(Temporary::close);
  }
}
