package dev.lowtide.base;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Memory of a launch that is no parameter: one of R600's constant buffers, the target of an export,
 * or the returned values. Its name is its kind and its number, such as {@code cb0} or {@code pos1}.
 */
public record ShaderPort(Kind kind, int number) implements Comparable<ShaderPort> {
  public static final int CONSTANT_BUFFERS = 16;
  public static final ShaderPort RESULT = new ShaderPort(Kind.RETURN, 0);

  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final int NUMBER_BITS = 13;
  private static final Pattern NAME = Pattern.compile("([a-z]+)(0|[1-9][0-9]{0,3})?");

  /** The kinds, with how many there are of each. R600 numbers its exports by a field of 13 bits. */
  public enum Kind {
    CB(CONSTANT_BUFFERS),
    MRT(8),
    MRTZ(1),
    NULL(1),
    PIXEL(1 << NUMBER_BITS),
    POS(1 << NUMBER_BITS),
    PARAM(1 << NUMBER_BITS),
    RETURN(1);

    private final int count;

    Kind(int count) {
      this.count = count;
    }

    public boolean has(long number) {
      return number >= 0 && number < count;
    }
  }

  public static ShaderPort constantBuffer(int number) {
    return new ShaderPort(Kind.CB, number);
  }

  public static Optional<ShaderPort> named(String name) {
    Matcher match = NAME.matcher(name);
    int number = match.matches() && match.group(2) != null ? Integer.parseInt(match.group(2)) : 0;
    return KINDS.stream()
        .filter(kind -> kind.has(number))
        .map(kind -> new ShaderPort(kind, number))
        .filter(port -> port.toString().equals(name))
        .findFirst();
  }

  /** The port that a launch lists under a key; none for the index of a parameter. */
  public static Optional<ShaderPort> withKey(int key) {
    int kind = (key >> NUMBER_BITS) - 1;
    return kind < 0
        ? Optional.empty()
        : Optional.of(new ShaderPort(KINDS.get(kind), key % (1 << NUMBER_BITS)));
  }

  /** How a launch file writes a key. */
  public static String nameOf(int key) {
    return withKey(key).map(ShaderPort::toString).orElse(Integer.toString(key));
  }

  /** How a message names a key. */
  public static String describe(int key) {
    return withKey(key)
        .map(port -> (port.isOutput() ? "output " : "constant buffer ") + port)
        .orElse("argument " + key);
  }

  /** Its place among a launch's arguments, after every parameter. */
  public int key() {
    return (KINDS.indexOf(kind) + 1) << NUMBER_BITS | number;
  }

  public boolean isOutput() {
    return kind != Kind.CB;
  }

  @Override
  public int compareTo(ShaderPort other) {
    return Integer.compare(key(), other.key());
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + (kind.count == 1 ? "" : number);
  }
}
