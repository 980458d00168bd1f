package dev.lowtide.launch;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Buffers on disk: NumPy's {@code .npy} format, or raw little-endian bytes. */
public final class BufferFiles {
  private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
  private static final int HEADER_ALIGNMENT = 64;
  private static final Pattern DESCRIPTION =
      Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|=]?)(\\w+)['\"]");
  private static final Pattern FORTRAN_ORDER =
      Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*True");
  private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([^)]*)\\)");

  private BufferFiles() {}

  /** Writes {@code .npy} if the name ends so, and otherwise the bytes as they are. */
  public static void write(Path file, ArrayType type, byte[] bytes) {
    UserFiles.write(file, isNumpy(file) ? toNumpy(type, bytes) : bytes);
  }

  static byte[] read(Path file, ArrayType type) {
    byte[] bytes = UserFiles.read(file, ArrayType.MAX_BYTES);
    if (isNumpy(file)) {
      return fromNumpy(file, type, bytes);
    }
    if (bytes.length != type.size()) {
      throw error(
          file, "the file has " + bytes.length + " bytes, but " + type + " takes " + type.size());
    }
    return bytes;
  }

  private static boolean isNumpy(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".npy");
  }

  private static byte[] toNumpy(ArrayType type, byte[] bytes) {
    ScalarType scalar = type.scalar();
    String header =
        "{'descr': '%s%s', 'fortran_order': False, 'shape': (%s,%s), }"
            .formatted(
                scalar.size() == 1 ? "|" : "<",
                scalar.numpyName(),
                type.length(),
                type.lanes() == 1 ? "" : " " + type.lanes());
    int prefix = MAGIC.length + 4;
    header += " ".repeat(Math.floorMod(-(prefix + header.length() + 1), HEADER_ALIGNMENT)) + "\n";
    int packed = type.lanes() * scalar.size();
    ByteBuffer out = ByteBuffer.allocate(prefix + header.length() + packed * type.length());
    out.order(ByteOrder.LITTLE_ENDIAN).put(MAGIC).put((byte) 1).put((byte) 0);
    out.putShort((short) header.length()).put(header.getBytes(StandardCharsets.US_ASCII));
    for (int i = 0; i < type.length(); i++) {
      out.put(bytes, i * type.elementSize(), packed);
    }
    return out.array();
  }

  private static byte[] fromNumpy(Path file, ArrayType type, byte[] bytes) {
    if (bytes.length < 12 || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw error(file, "not a NumPy .npy file");
    }
    // Version 1 gives the header's length in two bytes, later versions in four.
    ScalarType lengthField = bytes[6] == 1 ? ScalarType.USHORT : ScalarType.UINT;
    int headerAt = 8 + lengthField.size();
    long headerLength = lengthField.read(bytes, 8);
    if (headerLength > bytes.length - headerAt) {
      throw error(file, "the .npy header is cut short");
    }
    String header = new String(bytes, headerAt, (int) headerLength, StandardCharsets.UTF_8);
    Matcher description = DESCRIPTION.matcher(header);
    Matcher shape = SHAPE.matcher(header);
    if (!description.find() || !shape.find()) {
      throw error(file, "the .npy header does not describe an array of plain numbers");
    }
    ScalarType scalar = type.scalar();
    if (!description.group(2).equals(scalar.numpyName())) {
      throw error(
          file,
          "the array's dtype is %s, but %s needs %s; convert it with astype('%3$s')"
              .formatted(description.group(2), type, scalar.numpyName()));
    }
    int[] extents = extents(file, shape.group(1));
    double count = Arrays.stream(extents).asDoubleStream().reduce(1, (a, b) -> a * b);
    if (count != type.components()) {
      throw error(
          file,
          "the array has " + (long) count + " values, but " + type + " takes " + type.components());
    }
    int dataAt = headerAt + (int) headerLength;
    if (bytes.length - dataAt < count * scalar.size()) {
      throw error(file, "the .npy data is cut short");
    }
    boolean bigEndian = description.group(1).equals(">");
    boolean columnMajor = FORTRAN_ORDER.matcher(header).find();
    byte[] result = new byte[type.size()];
    for (int i = 0; i < type.components(); i++) {
      long bits =
          scalar.read(bytes, dataAt + scalar.size() * (columnMajor ? transpose(i, extents) : i));
      scalar.write(
          result,
          type.offsetOf(i),
          bigEndian ? Long.reverseBytes(bits) >>> (64 - 8 * scalar.size()) : bits);
    }
    return result;
  }

  private static int[] extents(Path file, String shape) {
    try {
      return Pattern.compile(",")
          .splitAsStream(shape)
          .filter(extent -> !extent.isBlank())
          .mapToInt(extent -> Math.toIntExact(Long.parseUnsignedLong(extent.strip())))
          .toArray();
    } catch (NumberFormatException | ArithmeticException e) {
      throw error(file, "the .npy header has a bad shape");
    }
  }

  /** Where column-major order keeps the value that has {@code index} in row-major order. */
  private static int transpose(int index, int[] extents) {
    int position = 0;
    int rest = index;
    for (int axis = extents.length - 1; axis >= 0; axis--) {
      position = position * extents[axis] + rest % extents[axis];
      rest /= extents[axis];
    }
    return position;
  }

  private static InputException error(Path file, String reason) {
    return new InputException(SourceLocation.startOf(file.toString()), reason);
  }
}
