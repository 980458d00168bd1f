package dev.lowtide.backend.common;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Pattern;

/** The parts of LLVM's assembly syntax that do not depend on the machine. */
public final class AssemblyText {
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

  /** A global, labelled run of bytes, whose length is a multiple of 4. */
  public static String data(String name, byte[] bytes) {
    String label = symbol(name);
    StringBuilder text =
        new StringBuilder("\t.globl\t" + label + "\n\t.p2align\t8\n" + label + ":\n");
    ByteBuffer dwords = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    while (dwords.hasRemaining()) {
      text.append("\t.long\t0x").append(Integer.toHexString(dwords.getInt())).append('\n');
    }
    return text.append("\t.size\t")
        .append(label)
        .append(", ")
        .append(bytes.length)
        .append('\n')
        .toString();
  }
}
