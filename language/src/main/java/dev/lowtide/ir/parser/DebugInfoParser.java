package dev.lowtide.ir.parser;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.debug.DebugInfo;
import dev.lowtide.ir.debug.SourcePoint;
import dev.lowtide.ir.debug.SourceScope;
import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.ir.debug.SourceVariable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers {@link DebugInfo} while the other parsers read a module that clang has made. */
final class DebugInfoParser {
  private static final SourceType VOID = new SourceType.Opaque("void", 0);

  private final Cursor in;
  private final MetadataParser metadata;
  private final Map<Instruction, SourcePoint> points = new HashMap<>();
  private final List<SourceVariable> variables = new ArrayList<>();
  private final Map<Integer, SourceScope> scopes = new HashMap<>();
  private final Map<Integer, SourceType> types = new HashMap<>();

  DebugInfoParser(Cursor in, MetadataParser metadata) {
    this.in = in;
    this.metadata = metadata;
  }

  DebugInfo finish(IrModule module) {
    return new DebugInfo(module, points, variables);
  }

  /** Notes an instruction's {@code !DILocation}. */
  void locate(Instruction instruction, int location) {
    if (number(location, "line") > 0) {
      points.put(instruction, point(location));
    }
  }

  /**
   * Reads what follows the address in {@code #dbg_declare(address, variable, expression,
   * location)}.
   */
  void declare(IrValue address) {
    in.expect(',');
    int variable = metadata.node();
    for (int skipped = 0; skipped < 2; skipped++) {
      metadata.skipNode();
      in.expect(',');
    }
    add(variable, point(metadata.node()), address);
  }

  /** Reads the {@code !DIGlobalVariableExpression} at the cursor. */
  void declareGlobal(GlobalVariable global) {
    int variable = required(metadata.node(), "var");
    Integer scope = reference(variable, "scope");
    boolean isInFunction = scope != null && !kind(scope).equals("DICompileUnit");
    add(variable, isInFunction ? point(variable) : null, global);
  }

  /** String literals, and the parameters that a definition leaves unnamed, have no name. */
  private void add(int variable, @Nullable SourcePoint declaration, IrValue address) {
    String name = text(variable, "name");
    if (!name.isEmpty()) {
      variables.add(new SourceVariable(name, typeIn(variable, "type"), declaration, address));
    }
  }

  private SourcePoint point(int node) {
    SourceScope scope = scope(required(node, "scope"));
    Integer call = reference(node, "inlinedAt");
    return new SourcePoint(
        place(scope.start().file(), node), scope, call == null ? null : point(call));
  }

  private SourceLocation place(String file, int node) {
    return new SourceLocation(file, (int) number(node, "line"), (int) number(node, "column"));
  }

  private SourceScope scope(int node) {
    SourceScope scope = scopes.get(node);
    if (scope == null) {
      int file = required(node, "file");
      String name = text(file, "filename");
      scope =
          new SourceScope(
              text(node, "name"),
              place(name.startsWith("/") ? name : text(file, "directory") + "/" + name, node),
              kind(node).equals("DISubprogram") ? null : scope(required(node, "scope")));
      scopes.put(node, scope);
    }
    return scope;
  }

  private SourceType typeIn(int owner, String field) {
    Integer node = reference(owner, field);
    if (node == null) {
      return VOID;
    }
    SourceType type = types.get(node);
    if (type == null) {
      type = type(node);
      types.put(node, type);
    }
    return type;
  }

  private SourceType type(int node) {
    String name = text(node, "name");
    long size = number(node, "size") / Byte.SIZE;
    return switch (word(node, "tag")) {
      case "" -> scalar(name, size, word(node, "encoding"));
      case "DW_TAG_typedef" -> typeIn(node, "baseType").named(name);
      case "DW_TAG_pointer_type" -> new SourceType.Pointer(size, typeIn(node, "baseType"));
      case "DW_TAG_array_type" -> array(node, size);
      case "DW_TAG_structure_type" -> struct(node, "struct " + name, size);
      case "DW_TAG_union_type" -> struct(node, "union " + name, size);
      case "DW_TAG_enumeration_type" -> enumeration(node, "enum " + name, size);
      default -> typeIn(node, "baseType"); // A qualifier, such as const.
    };
  }

  private static SourceType scalar(String name, long size, String encoding) {
    SourceType.Kind kind =
        switch (encoding) {
          case "DW_ATE_float" -> SourceType.Kind.FLOAT;
          case "DW_ATE_boolean" -> SourceType.Kind.BOOLEAN;
          case "DW_ATE_signed", "DW_ATE_signed_char" -> SourceType.Kind.SIGNED;
          default -> SourceType.Kind.UNSIGNED;
        };
    return size == 0 || size > Long.BYTES
        ? new SourceType.Opaque(name, size)
        : new SourceType.Scalar(name, size, kind);
  }

  private SourceType array(int node, long size) {
    SourceType type = typeIn(node, "baseType");
    for (int range : elements(node).reversed()) {
      long length = Math.max(0, number(range, "count"));
      type =
          word(node, "flags").equals("DIFlagVector")
              ? new SourceType.Array(type.name() + length, size, type, length, true)
              : new SourceType.Array(type, length);
    }
    return type;
  }

  /** It is known before its members are read, since they may point to it. */
  private SourceType struct(int node, String name, long size) {
    var struct = new SourceType.Struct(name.strip(), size, new ArrayList<>());
    types.put(node, struct);
    for (int member : elements(node)) {
      if (word(member, "tag").equals("DW_TAG_member")) {
        struct
            .members()
            .add(
                new SourceType.Member(
                    text(member, "name"),
                    number(member, "offset") / Byte.SIZE,
                    typeIn(member, "baseType")));
      }
    }
    return struct;
  }

  private SourceType enumeration(int node, String name, long size) {
    Map<Long, String> constants = new HashMap<>();
    elements(node).forEach(one -> constants.putIfAbsent(number(one, "value"), text(one, "name")));
    return typeIn(node, "baseType") instanceof SourceType.Scalar base
        ? new SourceType.Scalar(name.strip(), size, base.kind(), constants)
        : new SourceType.Opaque(name.strip(), size);
  }

  private List<Integer> elements(int node) {
    List<Integer> elements = new ArrayList<>();
    Integer tuple = reference(node, "elements");
    return tuple == null
        ? elements
        : in.readAt(
            tuple,
            () -> {
              in.expect('!');
              in.expect('{');
              in.list(
                  '}',
                  () -> {
                    elements.add(metadata.node());
                    metadata.skipNode();
                  });
              return elements;
            });
  }

  private String kind(int node) {
    return in.readAt(node, in::content);
  }

  private @Nullable Integer reference(int node, String field) {
    return word(node, field).equals("null") ? null : metadata.field(node, field, metadata::node);
  }

  private int required(int node, String field) {
    Integer found = reference(node, field);
    if (found == null) {
      throw in.errorAt(node, "this debug information lacks its " + field);
    }
    return found;
  }

  private String text(int node, String field) {
    return Objects.requireNonNullElse(metadata.field(node, field, in::content), "");
  }

  private String word(int node, String field) {
    return Objects.requireNonNullElse(metadata.field(node, field, in::word), "");
  }

  /** A field that is left out is 0. */
  private long number(int node, String field) {
    String digits = text(node, field);
    return digits.matches("-?\\d+") ? new BigInteger(digits).longValue() : 0;
  }
}
