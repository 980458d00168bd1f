package dev.lowtide.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** Reads and writes the user's files, and turns what goes wrong into an {@link InputException}. */
public final class UserFiles {
  /** The name that stands for standard input or output. */
  public static final String STANDARD_STREAM = "-";

  private static final int MAX_PROGRAM_BYTES = 256 << 20;

  /** UTF-16 and UTF-32 have a zero among so many first bytes, with a byte-order mark or without. */
  private static final int UTF_32_BYTES = 4;

  private static final FileAttribute<?> PRIVATE =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

  private UserFiles() {}

  /** The bytes of a program or launch file. */
  public static byte[] read(Path file) {
    return read(file, MAX_PROGRAM_BYTES);
  }

  /** The bytes of a file, or of standard input, refused when they are over {@code limit}. */
  public static byte[] read(Path file, int limit) {
    try {
      if (file.toString().equals(STANDARD_STREAM)) {
        return within(limit, System.in, file);
      }
      if (Files.isDirectory(file)) {
        throw error(file, "this is a folder, not a file");
      }
      if (Files.size(file) > limit) {
        throw tooLarge(file, limit);
      }
      try (InputStream in = Files.newInputStream(file)) {
        return within(limit, in, file);
      }
    } catch (IOException e) {
      throw error(file, "cannot read the file: " + cause(e));
    }
  }

  /** The {@link #text(byte[])} of a user's file, which is refused if it starts as no UTF-8 does. */
  public static String text(Path file, byte[] bytes) {
    String text = text(bytes);
    int zero = text.indexOf(0);
    if (zero >= 0 && zero < UTF_32_BYTES) {
      throw error(file, "the file is not UTF-8 text; if it is UTF-16 or UTF-32, save it as UTF-8");
    }
    return text;
  }

  /** UTF-8 text without its byte-order mark, and with each line ending in a line feed. */
  public static String text(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    return text.substring(text.startsWith("\uFEFF") ? 1 : 0)
        .replace("\r\n", "\n")
        .replace('\r', '\n');
  }

  /** Where a link leads, although nothing is there yet. */
  private static Path endOfLinks(Path file) throws IOException {
    return Files.isSymbolicLink(file) && Files.notExists(file)
        ? endOfLinks(file.resolveSibling(Files.readSymbolicLink(file)))
        : file;
  }

  /**
   * Writes a file whole or not at all. One that was there keeps its mode and, as far as the system
   * allows, its owner. A device or pipe is written in place.
   */
  public static void write(Path file, byte[] bytes) {
    try {
      if (Files.isDirectory(file)) {
        throw error(file, "cannot write the file: it is a folder");
      }
      boolean exists = Files.exists(file);
      if (exists && !Files.isRegularFile(file)) {
        Files.write(file, bytes);
        return;
      }
      Path target = exists ? file.toRealPath() : endOfLinks(file);
      PosixFileAttributeView old =
          exists ? Files.getFileAttributeView(target, PosixFileAttributeView.class) : null;
      Path name = target.resolveSibling(".lowtide-" + UUID.randomUUID());
      try (Temporary partial = old == null ? Temporary.file(name) : Temporary.file(name, PRIVATE)) {
        Files.write(partial.path(), bytes, StandardOpenOption.WRITE);
        if (old != null) {
          inherit(old.readAttributes(), partial.path());
        }
        Files.move(partial.path(), target, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw error(file, "cannot write the file: " + cause(e));
    }
  }

  private static void inherit(PosixFileAttributes old, Path file) throws IOException {
    var view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (IOException e) {
      // Only root may give a file away.
    }
    if (!view.readAttributes().permissions().equals(old.permissions())) {
      view.setPermissions(old.permissions());
    }
  }

  /** The file that {@code name}, written at {@code location}, means beside {@code file}. */
  public static Path sibling(Path file, String name, SourceLocation location) {
    try {
      return file.resolveSibling(name);
    } catch (java.nio.file.InvalidPathException e) {
      throw new InputException(location, "not a file name: " + e.getReason());
    }
  }

  /** The name under which errors speak of a file. */
  public static String nameOf(Path file) {
    return file.toString().equals(STANDARD_STREAM) ? "<stdin>" : file.toString();
  }

  /** What went wrong, without the path that the exception's own message repeats. */
  public static String cause(IOException e) {
    return switch (e) {
      case java.nio.file.NoSuchFileException _ -> "no such file or folder";
      case java.nio.file.AccessDeniedException _ -> "permission denied";
      case java.nio.file.FileAlreadyExistsException _ -> "a file is in the way";
      case java.nio.file.FileSystemException f when f.getReason() != null ->
          String.valueOf(f.getReason());
      default -> String.valueOf(e.getMessage());
    };
  }

  private static byte[] within(int limit, InputStream in, Path file) throws IOException {
    byte[] bytes = in.readNBytes(limit);
    if (in.read() >= 0) {
      throw tooLarge(file, limit);
    }
    return bytes;
  }

  private static InputException tooLarge(Path file, int limit) {
    return error(file, "the file is larger than the limit of " + (limit >> 20) + " MiB");
  }

  private static InputException error(Path file, String reason) {
    return new InputException(SourceLocation.startOf(nameOf(file)), reason);
  }
}
