package dev.lowtide.run.tools;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.Temporary;
import dev.lowtide.base.UserFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of an outside tool, in a temporary folder that goes away when this is closed. */
final class ToolRun implements AutoCloseable {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(Toolchain.TIME_LIMIT_SECONDS);
  private static final int MEMORY_LIMIT_GIB = 4;
  private static final String LIMITED =
      "ulimit -c 0; ulimit -t %s; ulimit -v "
          + (MEMORY_LIMIT_GIB << 20)
          + " 2>/dev/null; folder=$1; shift; export LLVM_DISABLE_SYMBOLIZATION=1;"
          + " exec \"$@\" <\"$folder/in\" >\"$folder/out\" 2>\"$folder/err\"";
  private static final int KILLED = 128 + 9;
  private static final Pattern LOCATED_ERROR =
      Pattern.compile(
          "(?m)^(?:\\S*llc\\S*: (?:error: )?)*+(.+?):(\\d{1,9}):(\\d{1,9}): (?:fatal )?error: (.*)$");
  private static final Pattern OTHER_ERROR =
      Pattern.compile("(?im)\\berror: (?:<unknown>:0:0: )?(.*)$");
  private static final int LONGEST_COMPLAINT = 300;

  private final String file;
  private final Temporary folder;

  /** Errors that have no place of their own are reported at the start of {@code file}. */
  ToolRun(String file) {
    this.file = file;
    try {
      folder = Temporary.folder();
    } catch (IOException e) {
      throw error("cannot make a temporary folder: " + UserFiles.cause(e));
    }
  }

  Path temporary(String name) {
    return folder.path().resolve(name);
  }

  /** Feeds {@code input} to the command, and returns what it prints. */
  byte[] run(List<String> command, byte[] input) {
    return run(command, input, TIME_LIMIT.toSeconds());
  }

  /** The same in so many seconds of processor time, which a busy machine does not use up. */
  byte[] run(List<String> command, byte[] input, long seconds) {
    String tool = String.valueOf(Path.of(command.getFirst()).getFileName());
    List<String> limited =
        new ArrayList<>(
            List.of("/bin/sh", "-c", LIMITED.formatted(seconds), tool, folder.path().toString()));
    limited.addAll(command);
    try {
      Files.write(temporary("in"), input);
      Files.write(temporary("err"), new byte[0]);
      ProcessStarter starter =
          ProcessStarter.CURRENT.orElse((_, words) -> new ProcessBuilder(words).start());
      long start = System.nanoTime();
      int status = await(folder.start(() -> starter.start(tool, limited)), tool);
      folder.requireOpen();
      if (status == KILLED && System.nanoTime() - start > seconds * 0.9e9) {
        throw tooSlow(tool, seconds);
      }
      if (status != 0) {
        throw complaint(tool, status, UserFiles.text(Files.readAllBytes(temporary("err"))));
      }
      return Files.readAllBytes(temporary("out"));
    } catch (IOException e) {
      folder.requireOpen();
      throw error("cannot run " + tool + ": " + UserFiles.cause(e));
    }
  }

  /** What the last command printed as errors. */
  String errors() {
    return Files.exists(temporary("err")) ? UserFiles.text(UserFiles.read(temporary("err"))) : "";
  }

  private int await(Process process, String tool) {
    try {
      if (!process.waitFor(TIME_LIMIT)) {
        throw tooSlow(tool, TIME_LIMIT.toSeconds());
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException(tool + " was interrupted");
    }
  }

  private InputException tooSlow(String tool, long seconds) {
    return new InputException(
        InputException.Kind.TOOL_HANGS,
        SourceLocation.startOf(file),
        tool + " did not finish within " + seconds + " seconds");
  }

  private InputException complaint(String tool, int status, String errors) {
    Matcher located = LOCATED_ERROR.matcher(errors);
    if (located.find()) {
      String place = located.group(1).equals("<stdin>") ? file : located.group(1);
      return new InputException(
          new SourceLocation(
              place, Integer.parseInt(located.group(2)), Integer.parseInt(located.group(3))),
          (tool.contains("clang") ? "" : tool + ": ") + located.group(4));
    }
    if (errors.contains("out of memory") || errors.contains("bad_alloc")) {
      return error(tool + " needs more than " + MEMORY_LIMIT_GIB + " GiB of memory");
    }
    Matcher other = OTHER_ERROR.matcher(errors);
    if (other.find()) {
      return error(
          tool
              + " failed: "
              + other.group(1).substring(0, Math.min(other.group(1).length(), LONGEST_COMPLAINT)));
    }
    return error(
        status > 128
            ? tool + " crashed with signal " + (status - 128)
            : tool + " failed with status " + status);
  }

  private InputException error(String reason) {
    return new InputException(SourceLocation.startOf(file), reason);
  }

  @Override
  public void close() {
    folder.close();
  }
}
