package dev.lowtide.emulator;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * An object's disassembly.
 *
 * @param lines for the address of each instruction that a kernel may run, its line of the text
 */
public record Listing(String text, NavigableMap<Integer, Integer> lines) {
  /** Takes where in the text each instruction starts, in place of its line. */
  public static Listing of(CharSequence text, Map<Integer, Integer> offsets) {
    int[] ends = IntStream.range(0, text.length()).filter(at -> text.charAt(at) == '\n').toArray();
    NavigableMap<Integer, Integer> lines = new TreeMap<>();
    offsets.forEach((address, offset) -> lines.put(address, -Arrays.binarySearch(ends, offset)));
    return new Listing(text.toString(), lines);
  }

  /** The line of the instruction, or of the R600 group, that holds an address. */
  public int lineAt(int address) {
    return Objects.requireNonNullElse(lines.floorEntry(address), lines.firstEntry()).getValue();
  }
}
