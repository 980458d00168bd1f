package dev.lowtide.launch;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an argument in piglit's notation: {@code [buffer] TYPE[LENGTH] VALUES [tolerance N [ulp]]}.
 */
final class ArgumentParser {
  private static final Pattern TYPE = Pattern.compile("([a-z]+)(2|3|4|8|16)?(?:\\[(.*)])?");

  private final List<Word> words;
  private final @Nullable ImageParser image;
  private final Path file;
  private final int index;

  /** Takes at least one word. The name after an {@code @} is relative to {@code file}. */
  ArgumentParser(List<Word> words, Path file, int index) {
    this.image = words.getFirst().is("image") ? new ImageParser(words) : null;
    this.words = image == null ? words : image.others();
    this.file = file;
    this.index = index;
  }

  /**
   * Reads an argument. One that is the {@code same} as an earlier one makes a {@link HostBuffer} of
   * that, in {@code earlier}.
   */
  ArgumentSpec input(Map<Integer, ArgumentSpec> earlier) {
    Word first = words.getFirst();
    if (!first.is("same")) {
      return withUse();
    }
    int original = words.size() == 2 ? words.get(1).count("an index", Integer.MAX_VALUE) : index;
    ArgumentSpec spec = original < index ? earlier.get(original) : null;
    if (spec == null || spec.kind() != ArgumentSpec.Kind.BUFFER) {
      throw first.error("'same' takes the index of an earlier argument that is a buffer");
    }
    if (!(spec.contents() instanceof HostBuffer)) {
      spec = spec.with(new HostBuffer(spec.contents(), BufferUse.ANY));
      earlier.put(original, spec);
    }
    return spec;
  }

  /** Reads the words of a {@link BufferUse}, and the argument after them. */
  private ArgumentSpec withUse() {
    boolean mayRead = true;
    boolean mayWrite = true;
    Word ranges = null;
    int at = 0;
    for (; at + 1 < words.size(); at++) {
      if (words.get(at).is("read_only")) {
        mayWrite = false;
      } else if (words.get(at).is("write_only")) {
        mayRead = false;
      } else if (words.get(at).is("unwritten") && at + 2 < words.size() && ranges == null) {
        ranges = words.get(++at);
      } else {
        break;
      }
    }
    if (at == 0) {
      return input();
    }
    ArgumentSpec spec = new ArgumentParser(words.subList(at, words.size()), file, index).input();
    if (spec.kind() != ArgumentSpec.Kind.BUFFER) {
      throw words.getFirst().error("only a buffer can be " + words.getFirst().text());
    }
    BitSet unwritten = ranges == null ? new BitSet() : bytesIn(ranges, spec.type().size());
    return spec.with(new HostBuffer(spec.contents(), new BufferUse(mayRead, mayWrite, unwritten)));
  }

  private static BitSet bytesIn(Word ranges, int size) {
    var bytes = new BitSet();
    for (String range : ranges.text().split(",", -1)) {
      List<Integer> ends =
          Stream.of(range.split("-", -1))
              .map(end -> new Word(end, ranges.location()).count("a byte's offset", size - 1))
              .toList();
      if (ends.size() != 2 || ends.getFirst() > ends.getLast()) {
        throw ranges.expected("ranges of bytes, such as 0-15,32-63");
      }
      bytes.set(ends.getFirst(), ends.getLast() + 1);
    }
    return bytes;
  }

  private ArgumentSpec input() {
    if (words.getFirst().is("sampler")) {
      return new ImageParser(words).sampler().argument(words.getFirst().location());
    }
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

  private ArgumentSpec image(ImageShape shape, int end) {
    if (end < 3) {
      throw words.getFirst().error("expected a type such as float4, and then the image's values");
    }
    ArrayType given = type(words.get(1), false);
    ArrayType pixels = shape.pixelType();
    boolean isBytes = given.scalar() == ScalarType.UCHAR && given.lanes() == 1;
    boolean isChannels =
        given.scalar().size() == pixels.scalar().size()
            && (given.lanes() == 1 || given.lanes() == pixels.lanes());
    if (!isBytes && !isChannels) {
      throw words.get(1).expected("the type of a pixel, " + pixels.elementName());
    }
    var type = new ArrayType(given.scalar(), given.lanes(), pixels.size() / given.elementSize());
    if (words.get(1).text().contains("[") && !given.equals(type)) {
      throw words.get(1).expected(type.toString());
    }
    return ImageContents.argument(
        shape, type, contents(type, words.subList(2, end)), words.getFirst().location());
  }

  private ArgumentSpec argument(int end) {
    if (image != null) {
      return image(image.shape(), end);
    }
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
