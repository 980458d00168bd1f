package dev.lowtide.run.tools;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Printf;
import dev.lowtide.ir.Printf.Kind;
import dev.lowtide.ir.Printf.Tag;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the IR that stands for one call of {@code printf}. It calls {@code printf.cl}. */
final class PrintfCall {
  static final String BUFFER = "ptr addrspace(1) %" + Printf.BUFFER;
  static final String DECLARATIONS =
      """
      declare void @__lowtide_print_words(ptr addrspace(1), <16 x i32>, i32)
      declare void @__lowtide_print_string(ptr addrspace(1), ptr addrspace(4))
      """;

  private static final int WORDS_AT_ONCE = 16;
  private static final String CONSTANT_POINTER = "ptr addrspace(4)";
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|\\p{XDigit}{2})");
  private static final Pattern ARGUMENT =
      Pattern.compile(
          "(?<type><(?<lanes>\\d+) x (?<lane>\\w+)>|i8|i16|i32|i64|half|float|double"
              + "|ptr(?: addrspace\\(\\d\\))?+) (?:noundef |signext |zeroext |nofpclass\\(.*?\\) )*+"
              + "(?!byref|byval)(?<value>.+)");

  private final String file;
  private final int number;
  private final Map<String, String> strings;
  private final String debugPlace;
  private final StringBuilder code = new StringBuilder();

  /** Operands of type {@code i32} that are still to be appended to the buffer. */
  private final List<String> words = new ArrayList<>();

  private int values;

  /**
   * Starts a call.
   *
   * @param number tells its values from those of other calls
   * @param strings the text of each global that is a constant string
   * @param debugPlace what ends each instruction
   */
  PrintfCall(String file, int number, Map<String, String> strings, String debugPlace) {
    this.file = file;
    this.number = number;
    this.strings = strings;
    this.debugPlace = debugPlace;
  }

  /** The instructions for these typed operands, of which the first is the format. */
  String lower(List<String> arguments) {
    String format = parse(arguments.getFirst()).group("value");
    add(new Tag(Kind.FORMAT, 0, arguments.size() - 1));
    addString(format);
    String specifiers = specifiers(literal(format));
    for (int i = 1; i < arguments.size(); i++) {
      Matcher argument = parse(arguments.get(i));
      boolean wantsString =
          literal(format) == null || (i <= specifiers.length() && specifiers.charAt(i - 1) == 's');
      if (wantsString && argument.group("type").equals(CONSTANT_POINTER)) {
        add(new Tag(Kind.STRING, 0, 0));
        addString(argument.group("value"));
      } else {
        addNumbers(argument);
      }
    }
    flush();
    return code.toString();
  }

  private Matcher parse(String argument) {
    Matcher parts = ARGUMENT.matcher(argument);
    if (!parts.matches()) {
      throw new InputException(
          SourceLocation.startOf(file),
          "printf prints numbers, vectors, pointers and strings, but is given a struct or a union");
    }
    return parts;
  }

  /** The letters of the conversions that take an argument. */
  private static String specifiers(@Nullable String format) {
    var letters = new StringBuilder();
    for (Matcher next = Printf.CONVERSION.matcher(format == null ? "" : format); next.find(); ) {
      letters.append(next.group("specifier").replace("%", ""));
    }
    return letters.toString();
  }

  /** The bytes before the first zero, as characters, if the pointer is to a constant string. */
  private @Nullable String literal(String pointer) {
    String spelled = strings.get(pointer);
    if (spelled == null) {
      return null;
    }
    String text =
        ESCAPE
            .matcher(spelled)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        escape.group(1).length() == 1
                            ? escape.group(1)
                            : Character.toString(Integer.parseInt(escape.group(1), 16))));
    return text.substring(0, (text + '\0').indexOf('\0'));
  }

  private void addString(String pointer) {
    String text = literal(pointer);
    if (text == null) {
      flush();
      emit("call void @__lowtide_print_string(%s, %s %s)", BUFFER, CONSTANT_POINTER, pointer);
      return;
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(text.length() / 4 * 4 + 4).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(0, text.getBytes(StandardCharsets.ISO_8859_1));
    while (bytes.hasRemaining()) {
      words.add(Integer.toString(bytes.getInt()));
    }
  }

  private void addNumbers(Matcher argument) {
    String type = argument.group("type");
    String value = argument.group("value");
    boolean isVector = argument.group("lanes") != null;
    int lanes = isVector ? Integer.parseInt(argument.group("lanes")) : 1;
    String scalar = isVector ? argument.group("lane") : type;
    boolean isPointer = scalar.startsWith("ptr");
    int bits =
        switch (scalar) {
          case "half" -> 16;
          case "float" -> 32;
          case "double" -> 64;
          default -> isPointer ? 64 : Integer.parseInt(scalar.substring(1));
        };
    add(new Tag(isPointer || scalar.startsWith("i") ? Kind.INTEGER : Kind.FLOAT, bits, lanes));
    for (int lane = 0; lane < lanes; lane++) {
      String element = isVector ? define("extractelement %s %s, i32 %s", type, value, lane) : value;
      String integer =
          define("%s %s %s to i%s", isPointer ? "ptrtoint" : "bitcast", scalar, element, bits);
      if (bits == 64) {
        words.add(define("trunc i64 %s to i32", integer));
        words.add(define("trunc i64 %s to i32", define("lshr i64 %s, 32", integer)));
      } else {
        words.add(bits == 32 ? integer : define("zext i%s %s to i32", bits, integer));
      }
    }
  }

  private void add(Tag tag) {
    words.add(Integer.toString(tag.encode()));
  }

  private void flush() {
    for (int first = 0; first < words.size(); first += WORDS_AT_ONCE) {
      int count = Math.min(WORDS_AT_ONCE, words.size() - first);
      String vector = "zeroinitializer";
      for (int i = 0; i < count; i++) {
        vector =
            define("insertelement <16 x i32> %s, i32 %s, i32 %s", vector, words.get(first + i), i);
      }
      emit("call void @__lowtide_print_words(%s, <16 x i32> %s, i32 %s)", BUFFER, vector, count);
    }
    words.clear();
  }

  private String define(String template, Object... operands) {
    String name = "%printf." + number + "." + values++;
    code.append("  ").append(name).append(" =");
    emit(template, operands);
    return name;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is no dependency of this module.
  private void emit(String template, Object... operands) {
    code.append("  ").append(template.formatted(operands)).append(debugPlace).append('\n');
  }
}
