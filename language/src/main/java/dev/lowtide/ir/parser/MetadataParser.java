package dev.lowtide.ir.parser;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Constant.FloatConstant;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.FloatType;
import dev.lowtide.ir.IrType.IntType;
import dev.lowtide.ir.Operation.Range;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the few metadata nodes that matter, when they are asked for, from wherever they stand. */
final class MetadataParser {
  /** What is attached to an instruction. */
  record Attachments(float maxUlps, List<Range> ranges, @Nullable Integer debugNode) {
    static final Attachments NONE = new Attachments(0, List.of(), null);
  }

  private final Cursor in;
  private final TypeParser types;
  private final Map<String, Integer> definitions = new HashMap<>();
  private final Map<Integer, String> filesOfScopes = new HashMap<>();
  private final Map<Integer, String> functionsOfScopes = new HashMap<>();

  MetadataParser(Cursor in, TypeParser types) {
    this.in = in;
    this.types = types;
  }

  /** Notes the definition {@code !name = ...} at the cursor. */
  void define() {
    String name = in.take(TokenKind.METADATA, "metadata");
    in.expect('=');
    in.accept("distinct");
    definitions.put(name, in.position());
    skipNode();
  }

  /** Steps over a node or a reference to one. */
  void skipNode() {
    if (in.accept('!')) {
      if (!in.at('{') && !in.at(TokenKind.STRING)) {
        throw in.expected("'{' or a string");
      }
      in.skip();
    } else {
      in.take(TokenKind.METADATA, "metadata");
      in.skipParentheses();
    }
  }

  /** Takes the attachments after an instruction. */
  Attachments attachments() {
    if (!in.at(',')) {
      return Attachments.NONE;
    }
    float maxUlps = 0;
    List<Range> ranges = List.of();
    Integer debugNode = null;
    while (in.accept(',')) {
      switch (in.take(TokenKind.METADATA, "metadata")) {
        case "fpmath" -> maxUlps = accuracy();
        case "range" -> ranges = ranges();
        case "dbg" -> debugNode = node();
        default -> {}
      }
      skipNode();
    }
    return new Attachments(maxUlps, ranges, debugNode);
  }

  /** The sizes in the {@code !reqd_work_group_size} node at the cursor. */
  List<Integer> groupSize() {
    List<BigInteger> sizes = integers();
    if (sizes.size() != 3
        || sizes.stream().anyMatch(size -> size.signum() == 0 || size.bitLength() > 31)) {
      throw in.error("a work-group size needs three positive integers");
    }
    return sizes.stream().map(BigInteger::intValue).toList();
  }

  /**
   * The members of the node at the cursor: strings, numbers, and the types of other values. They
   * only describe the source, so a node of another form gives none.
   */
  List<String> words() {
    List<String> words = new ArrayList<>();
    try {
      return in.readAt(
          node(),
          () -> {
            in.expect('!');
            in.expect('{');
            in.list('}', () -> words.add(word()));
            return List.copyOf(words);
          });
    } catch (InputException | UnsupportedConstruct e) {
      return List.of();
    }
  }

  private String word() {
    if (in.accept('!')) {
      return in.take(TokenKind.STRING, "a string");
    }
    IrType type = types.type();
    String word = in.at(TokenKind.NUMBER) ? in.content() : type.toString();
    in.skip();
    return word;
  }

  private float accuracy() {
    List<Constant> members = tuple();
    if (members.size() == 1
        && members.getFirst() instanceof FloatConstant ulps
        && ulps.type().equals(IrType.FLOAT)
        && Float.intBitsToFloat((int) ulps.bits()) > 0) {
      return Float.intBitsToFloat((int) ulps.bits());
    }
    throw in.error("!fpmath needs one positive float");
  }

  private List<Range> ranges() {
    List<BigInteger> bounds = integers();
    if (bounds.isEmpty() || bounds.size() % 2 != 0) {
      throw in.error("!range needs pairs of integers");
    }
    List<Range> ranges = new ArrayList<>();
    for (int i = 0; i < bounds.size(); i += 2) {
      ranges.add(new Range(bounds.get(i), bounds.get(i + 1)));
    }
    return List.copyOf(ranges);
  }

  private List<BigInteger> integers() {
    List<BigInteger> integers = new ArrayList<>();
    for (Constant member : tuple()) {
      if (!(member instanceof IntConstant integer)) {
        throw in.error("this metadata must hold integers");
      }
      integers.add(integer.value());
    }
    return integers;
  }

  private List<Constant> tuple() {
    return in.readAt(
        node(),
        () -> {
          List<Constant> members = new ArrayList<>();
          in.expect('!');
          in.expect('{');
          in.list('}', () -> members.add(number()));
          return members;
        });
  }

  private Constant number() {
    return switch (types.type()) {
      case IntType integer -> Literals.integer(in, integer);
      case FloatType real -> Literals.real(in, real);
      default -> throw in.expected("a number");
    };
  }

  /** The token at which the node stands that is written, or referred to, at the cursor. */
  int node() {
    if (!in.at(TokenKind.METADATA) || in.nextIs('(')) {
      return in.position();
    }
    Integer definition = definitions.get(in.content());
    if (definition == null) {
      throw in.error("!" + in.content() + " is not defined");
    }
    return definition;
  }

  /** The place that a {@code !DILocation} names, with the calls that were inlined to get there. */
  @Nullable SourceLocation sourceLine(int location) {
    return sourceLine(location, Limits.NESTING);
  }

  private @Nullable SourceLocation sourceLine(int location, int mostCalls) {
    Integer line = field(location, "line", () -> in.number("a line", Integer.MAX_VALUE));
    Integer column = field(location, "column", () -> in.number("a column", Integer.MAX_VALUE));
    Integer scope = field(location, "scope", this::node);
    if (line == null || line == 0 || scope == null) {
      return null;
    }
    String file = filesOfScopes.computeIfAbsent(scope, this::fileOf);
    if (file.isEmpty()) {
      return null;
    }
    var place = new SourceLocation(file, line, column == null ? 1 : Math.max(column, 1));
    Integer call = mostCalls == 0 ? null : field(location, "inlinedAt", this::node);
    SourceLocation site = call == null ? null : sourceLine(call, mostCalls - 1);
    return site == null
        ? place
        : place.within(functionsOfScopes.computeIfAbsent(scope, this::functionOf), site);
  }

  /** Of the scopes from a block outward, the function is the first with a name. */
  private String functionOf(int block) {
    Integer scope = block;
    for (int depth = 0; scope != null && depth < Limits.NESTING; depth++) {
      String name = field(scope, "name", () -> in.take(TokenKind.STRING, "a name"));
      if (name != null) {
        return name;
      }
      scope = field(scope, "scope", this::node);
    }
    return "";
  }

  private String fileOf(int scope) {
    Integer file = field(scope, "file", this::node);
    String name =
        file == null
            ? null
            : field(file, "filename", () -> in.take(TokenKind.STRING, "a file name"));
    return name == null ? "" : name;
  }

  /** Reads a field of a node such as {@code !DILocation(line: 3)}, if it has that field. */
  <T> @Nullable T field(int node, String name, Supplier<T> reader) {
    return in.<@Nullable T>readAt(
        node,
        () -> {
          in.skip();
          if (in.accept('(')) {
            while (!in.at(')')) {
              boolean found = in.at(TokenKind.LABEL) && in.content().equals(name);
              in.skip();
              if (found) {
                return reader.get();
              }
            }
          }
          return null;
        });
  }
}
