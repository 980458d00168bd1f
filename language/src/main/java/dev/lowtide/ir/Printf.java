package dev.lowtide.ir;

import java.util.List;
import java.util.regex.Pattern;

/**
 * How IR prints. A function that reaches OpenCL's {@code printf} has one more parameter, which
 * points to a buffer. For each call it appends words to the buffer: a {@link Tag} and the format,
 * and then a tag and the value for each argument.
 */
public final class Printf {
  /** The name of the last parameter, by which it is known. */
  public static final String BUFFER = "lowtide.printf";

  /** A conversion specification. The groups are named as in the OpenCL specification. */
  public static final Pattern CONVERSION =
      Pattern.compile(
          "%(?<flags>[-+ #0]*+)(?<width>\\d{0,4})(?:\\.(?<precision>\\d{0,4}))?(?:v(?:2|3|4|8|16))?"
              + "(?<length>hh|hl|h|ll|l|z|)(?<specifier>[diouxXfFeEgGaAcsp%])");

  /** What follows a tag. */
  public enum Kind {
    /** A string. Its tag counts the call's arguments. */
    FORMAT,
    /** Four characters a word, up to and with a zero byte. */
    STRING,
    /** One word for each lane, or two if it has 64 bits. */
    INTEGER,
    /** The same. */
    FLOAT;

    private static final List<Kind> ALL = List.of(values());
  }

  /**
   * The word before a value.
   *
   * @param bits of a lane
   * @param count of lanes, or of arguments
   */
  public record Tag(Kind kind, int bits, int count) {
    public static Tag decode(int word) {
      return new Tag(Kind.ALL.get(word & 3), word >> 8 & 0xff, word >>> 16);
    }

    public int encode() {
      return Kind.ALL.indexOf(kind) | bits << 8 | count << 16;
    }
  }

  private Printf() {}

  public static boolean isBuffer(Parameter parameter) {
    return parameter.name().equals(BUFFER)
        && parameter.type().equals(new IrType.PointerType(AddressSpace.GLOBAL));
  }

  public static boolean isUsedBy(IrFunction function) {
    return !function.parameters().isEmpty() && isBuffer(function.parameters().getLast());
  }

  /** The parameters that the user wrote, for which a launch has arguments. */
  public static List<Parameter> ownParameters(IrFunction function) {
    List<Parameter> all = function.parameters();
    return isUsedBy(function) ? all.subList(0, all.size() - 1) : all;
  }
}
