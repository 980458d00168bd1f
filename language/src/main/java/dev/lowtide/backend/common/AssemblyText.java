package dev.lowtide.backend.common;

import dev.lowtide.base.ConstantTables;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The parts of LLVM's assembly syntax that do not depend on the machine. */
public final class AssemblyText {
  /** The name of the block of a module's variables. */
  public static final String VARIABLES = "lowtide.variables";

  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_.$]*");

  private AssemblyText() {}

  /** A symbol's name, quoted unless it is plain. */
  public static String symbol(String name) {
    return PLAIN.matcher(name).matches()
        ? name
        : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  /** The name of a kernel's constant tables. */
  public static String constantsOf(String kernel) {
    return kernel + ".constants";
  }

  /** A kernel's tables, under a label. */
  public static String data(String name, ConstantTables tables) {
    byte[] bytes = tables.bytes();
    String label = symbol(name);
    StringBuilder text = new StringBuilder("\t.p2align\t8\n" + label + ":\n");
    ByteBuffer rest = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    while (rest.hasRemaining()) {
      int at = rest.position();
      Integer pointerSize = tables.addresses().get(at);
      if (pointerSize != null) {
        boolean wide = pointerSize == Long.BYTES;
        long addend = wide ? rest.getLong() : rest.getInt();
        text.append(wide ? "\t.quad\t" : "\t.long\t")
            .append(label)
            .append(addend < 0 ? "" : "+")
            .append(addend);
      } else if (at % 4 != 0
          || IntStream.range(at, at + 4).anyMatch(tables.addresses()::containsKey)) {
        // In a packed struct, a pointer can start at any byte.
        text.append("\t.byte\t").append(Byte.toUnsignedInt(rest.get()));
      } else {
        text.append("\t.long\t0x").append(Integer.toHexString(rest.getInt()));
      }
      text.append('\n');
    }
    return text.append("\t.size\t")
        .append(label)
        .append(", ")
        .append(bytes.length)
        .append('\n')
        .toString();
  }
}
