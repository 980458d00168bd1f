package dev.lowtide.run;

import dev.lowtide.ir.Printf;
import dev.lowtide.ir.Printf.Kind;
import dev.lowtide.ir.Printf.Tag;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * The layout of the buffer that a kernel {@linkplain Printf prints} to. It is made of 32-bit words:
 * the number of work-items that have a part, a flag that another one tried to print, for each part
 * its next free word and its end, and then the parts. A work-item whose part is full goes on
 * counting, so one run tells how much room a second one needs.
 */
final class PrintBuffer {
  private static final int HEADER_WORDS = 2;
  private static final int MOST_PARTS = 1 << 24;
  private static final int MOST_WORDS = 1 << 24;

  /** At first each work-item gets an equal share of so many words, and at most a few lines. */
  private static final int FIRST_WORDS = 1 << 18;

  private static final int FIRST_WORDS_OF_A_PART = 128;

  /** Where each part starts, and where the last one ends. */
  private final int[] starts;

  private PrintBuffer(int parts, IntUnaryOperator wantedWords) {
    starts = new int[parts + 1];
    starts[0] = HEADER_WORDS + 2 * parts;
    for (int part = 0; part < parts; part++) {
      int spare = MOST_WORDS - (starts[part] - starts[0]);
      starts[part + 1] = starts[part] + Math.clamp(wantedWords.applyAsInt(part), 0, spare);
    }
  }

  static PrintBuffer forGrid(long workItems) {
    int parts = (int) Math.min(workItems, MOST_PARTS);
    return new PrintBuffer(parts, _ -> Math.min(FIRST_WORDS_OF_A_PART, FIRST_WORDS / parts));
  }

  int words() {
    return starts[parts()];
  }

  private int parts() {
    return starts.length - 1;
  }

  byte[] newBytes() {
    byte[] bytes = new byte[4 * words()];
    IntBuffer words = view(bytes).put(parts()).put(0);
    for (int part = 0; part < parts(); part++) {
      words.put(starts[part]).put(starts[part + 1]);
    }
    return bytes;
  }

  /** A layout with room for all that a run tried to print, if this one had too little. */
  Optional<PrintBuffer> grownFor(byte[] bytes) {
    IntBuffer words = view(bytes);
    return overflows(words)
        ? Optional.of(new PrintBuffer(parts(), part -> next(words, part) - starts[part]))
        : Optional.empty();
  }

  /** What a run printed, work-item after work-item. */
  String text(byte[] bytes) {
    IntBuffer words = view(bytes);
    var text = new StringBuilder();
    for (int part = 0; part < parts(); part++) {
      int end = Math.clamp(next(words, part), starts[part], starts[part + 1]);
      if (end > starts[part]) {
        appendCalls(words.slice(starts[part], end - starts[part]), text);
      }
    }
    if (overflows(words) || words.get(1) != 0) {
      text.append("\n[printf: some output did not fit in the buffer, and is missing]\n");
    }
    return text.toString();
  }

  private boolean overflows(IntBuffer words) {
    for (int part = 0; part < parts(); part++) {
      if (next(words, part) > starts[part + 1]) {
        return true;
      }
    }
    return false;
  }

  private static int next(IntBuffer words, int part) {
    return words.get(HEADER_WORDS + 2 * part);
  }

  private static void appendCalls(IntBuffer words, StringBuilder text) {
    try {
      while (words.hasRemaining()) {
        Tag call = Tag.decode(words.get());
        if (call.kind() != Kind.FORMAT || call.count() > words.remaining()) {
          return;
        }
        String format = string(words);
        List<PrintfFormat.Value> values = new ArrayList<>();
        while (values.size() < call.count()) {
          values.add(value(words));
        }
        text.append(PrintfFormat.format(format, values));
      }
    } catch (BufferUnderflowException e) {
      // A fault or a full part cut the last call short, so it prints nothing.
    }
  }

  private static PrintfFormat.Value value(IntBuffer words) {
    Tag tag = Tag.decode(words.get());
    if (tag.kind() == Kind.STRING) {
      return new PrintfFormat.Text(string(words));
    }
    long[] lanes = new long[tag.count()];
    Arrays.setAll(
        lanes,
        _ ->
            Integer.toUnsignedLong(words.get())
                | (tag.bits() == 64 ? (long) words.get() << 32 : 0));
    return new PrintfFormat.Numbers(
        tag.kind() == Kind.FLOAT, tag.bits(), Arrays.stream(lanes).boxed().toList());
  }

  private static String string(IntBuffer words) {
    var bytes = new ByteArrayOutputStream();
    while (true) {
      int word = words.get();
      for (int shift = 0; shift < 32; shift += 8) {
        if ((byte) (word >> shift) == 0) {
          return bytes.toString(StandardCharsets.UTF_8);
        }
        bytes.write(word >> shift);
      }
    }
  }

  private static IntBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
  }
}
