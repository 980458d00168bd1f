package dev.lowtide.launch;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads an argument in piglit's notation: {@code [buffer] TYPE[LENGTH] VALUES [tolerance N [ulp]]}.
 */
final class ArgumentParser {
  private static final Pattern TYPE = Pattern.compile("([a-z]+)(2|3|4|8|16)?(?:\\[(.*)])?");

  private final List<Word> words;
  private final Path file;
  private final int index;

  /** Takes at least one word. The name after an {@code @} is relative to {@code file}. */
  ArgumentParser(List<Word> words, Path file, int index) {
    this.words = words;
    this.file = file;
    this.index = index;
  }

  ArgumentSpec input() {
    if (words.getFirst().is("inreg") && words.size() > 1 && !words.get(1).is("inreg")) {
      ArgumentSpec rest = new ArgumentParser(words.subList(1, words.size()), file, index).input();
      return new ArgumentSpec(rest.kind(), rest.type(), rest.contents(), rest.location(), true);
    }
    int tolerance = toleranceAt();
    if (tolerance < words.size()) {
      throw words.get(tolerance).error("only an arg_out has a tolerance");
    }
    return argument(words.size());
  }

  Expectation output() {
    int end = toleranceAt();
    ArgumentSpec buffer = argument(end);
    if (buffer.kind() != ArgumentSpec.Kind.BUFFER || words.get(2).is("random")) {
      throw words.getFirst().error("an arg_out is a buffer with its expected values");
    }
    return new Expectation(
        index, buffer, tolerance(words.subList(end, words.size()), buffer.type()));
  }

  private int toleranceAt() {
    int at = 1;
    while (at < words.size() && !words.get(at).is("tolerance")) {
      at++;
    }
    return at;
  }

  private ArgumentSpec argument(int end) {
    boolean isBuffer = words.getFirst().is("buffer");
    boolean isLocal = words.getFirst().is("local");
    int typeAt = isBuffer || isLocal ? 1 : 0;
    if (typeAt >= end) {
      throw words
          .getFirst()
          .error("expected a type such as float[16] after " + words.getFirst().quoted());
    }
    Word typeWord = words.get(typeAt);
    ArrayType type = type(typeWord, typeAt == 1);
    List<Word> values = words.subList(typeAt + 1, end);
    SourceLocation location = words.getFirst().location();
    if (isLocal) {
      if (!values.isEmpty()) {
        throw values.getFirst().error("local memory has no first values");
      }
      return new ArgumentSpec(ArgumentSpec.Kind.LOCAL, type, Contents.ZEROS, location);
    }
    if (values.isEmpty()) {
      throw typeWord.error(
          "expected values, 'repeat' and values, 'random', 'NULL' or @FILE after the type");
    }

    if (values.size() == 1 && values.getFirst().is("null")) {
      return new ArgumentSpec(ArgumentSpec.Kind.NULL, type, Contents.ZEROS, location);
    }
    var kind = isBuffer ? ArgumentSpec.Kind.BUFFER : ArgumentSpec.Kind.VALUE;
    return new ArgumentSpec(kind, type, contents(type, values), location);
  }

  private static ArrayType type(Word word, boolean needsLength) {
    Matcher match = TYPE.matcher(word.text());
    if (match.matches()) {
      for (ScalarType scalar : ScalarType.values()) {
        if (scalar.toString().equals(match.group(1))) {
          int lanes = match.group(2) == null ? 1 : Integer.parseInt(match.group(2));
          var element = new ArrayType(scalar, lanes, 1);
          if (match.group(3) != null) {
            int max = ArrayType.MAX_BYTES / element.elementSize();
            int length = new Word(match.group(3), word.location()).count("a length", max);
            return new ArrayType(scalar, lanes, length);
          }
          if (needsLength) {
            throw word.expected("a type with a length, such as " + word.text() + "[16]");
          }
          return element;
        }
      }
    }
    throw word.expected("an OpenCL type such as int, float4 or uchar[16]");
  }

  private Contents contents(ArrayType type, List<Word> values) {
    Word first = values.getFirst();
    if (values.size() == 1 && first.is("random")) {
      return Contents.random(index);
    }
    if (first.text().startsWith("@")) {
      Path data = UserFiles.sibling(file, Word.join(values).substring(1), first.location());
      return wanted -> BufferFiles.read(data, wanted);
    }
    boolean repeats = first.is("repeat");
    long[] pattern =
        values.stream().skip(repeats ? 1 : 0).mapToLong(type.scalar()::parse).toArray();
    if (pattern.length == 0) {
      throw first.error("expected values after 'repeat'");
    }
    if (!repeats && pattern.length != type.components()) {
      throw first.error(
          "%s takes %d values, found %d%s"
              .formatted(
                  type.length() == 1 ? type.elementName() : type,
                  type.components(),
                  pattern.length,
                  pattern.length < type.components()
                      ? "; put 'repeat' before them to fill it"
                      : ""));
    }
    return Contents.repeating(pattern);
  }

  private static Tolerance tolerance(List<Word> clause, ArrayType type) {
    if (clause.isEmpty()) {
      return Tolerance.EXACT;
    }
    boolean inUlps = clause.getLast().is("ulp");
    if (clause.size() != (inUlps ? 3 : 2)) {
      throw clause.getFirst().error("expected 'tolerance NUMBER' or 'tolerance NUMBER ulp'");
    }
    if (inUlps && !type.scalar().isFloat()) {
      throw clause.getLast().error("a tolerance in ulp is for floats only");
    }
    Word number = clause.get(1);
    BigInteger whole = ScalarType.parseInteger(number.text());
    double amount = whole == null ? ScalarType.parseFloat(number) : whole.doubleValue();
    if (amount < 0 || !Double.isFinite(amount)) {
      throw number.expected("a tolerance of 0 or more");
    }
    return new Tolerance(
        whole == null ? BigDecimal.valueOf(amount) : new BigDecimal(whole), inUlps);
  }
}
