package dev.lowtide.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints IR with opaque pointers, which LLVM and the parser read back. */
public final class IrPrinter {
  private final StringBuilder out = new StringBuilder();
  private final Map<String, Integer> metadata = new LinkedHashMap<>();

  private IrPrinter() {}

  /** The whole module. What is unsupported is left out, or only declared. */
  public static String print(IrModule module) {
    IrPrinter printer = new IrPrinter();
    if (!module.triple().isEmpty()) {
      printer.out.append("target triple = ").append(Syntax.quote(module.triple())).append("\n\n");
    }
    module.globals().forEach(printer::global);
    module.functions().forEach(printer::function);
    return printer.finish();
  }

  public static String print(IrFunction function) {
    IrPrinter printer = new IrPrinter();
    printer.function(function);
    return printer.finish();
  }

  /** One instruction for a message, with the names that its values have and no metadata. */
  public static String print(Instruction instruction) {
    return new InstructionPrinter(Map.of()).print(instruction);
  }

  private String finish() {
    metadata.forEach((body, id) -> out.append("!" + id + " = !{" + body + "}\n"));
    return out.toString();
  }

  private void global(GlobalVariable global) {
    if (global.unsupported() != null) {
      return;
    }
    Constant initializer = global.initializer();
    out.append(Syntax.global(global.name()))
        .append(initializer == null ? " = external" : " = internal")
        .append(" addrspace(" + global.addressSpace() + ")")
        .append(global.isConstant() ? " constant " : " global ")
        .append(
            initializer == null
                ? global.valueType().toString()
                : new InstructionPrinter(Map.of()).typed(initializer))
        .append(Syntax.alignment(global.alignment()))
        .append("\n\n");
  }

  private void function(IrFunction function) {
    boolean defined = function.unsupported() == null && !function.isDeclaration();
    InstructionPrinter printer = new InstructionPrinter(defined ? uniqueNames(function) : Map.of());
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    for (Parameter parameter : function.parameters()) {
      String head = parameter.type() + Syntax.attributes(parameter.attributes());
      parameters.add(defined ? head + " " + printer.value(parameter) : head);
    }
    out.append(defined ? "define" : "declare").append(Syntax.head(function)).append(parameters);
    function
        .attributes()
        .forEach((key, value) -> out.append(" " + Syntax.quote(key) + "=" + Syntax.quote(value)));
    if (defined) {
      attach(" !reqd_work_group_size", function.requiredGroupSize().stream().map(n -> "i32 " + n));
      body(function, printer);
    }
    out.append("\n\n");
  }

  private void body(IrFunction function, InstructionPrinter printer) {
    Map<BasicBlock, List<BasicBlock>> edges = new HashMap<>();
    for (BasicBlock block : function.blocks()) {
      for (BasicBlock successor : block.successors()) {
        edges.computeIfAbsent(successor, _ -> new ArrayList<>()).add(block);
      }
    }
    out.append(" {\n");
    for (BasicBlock block : function.blocks()) {
      out.append(printer.label(block).substring(1)).append(":\n");
      for (Instruction instruction : block.instructions()) {
        out.append("  ").append(printer.print(instruction));
        if (instruction.isPhi()) {
          repeatIncoming(instruction, edges.getOrDefault(block, List.of()), printer);
        }
        attachments(instruction);
        out.append('\n');
      }
    }
    out.append('}');
  }

  /** LLVM wants a phi to name a block once for each edge from it. */
  private void repeatIncoming(Instruction phi, List<BasicBlock> edges, InstructionPrinter printer) {
    for (int i = 1; i < edges.size(); i++) {
      BasicBlock from = edges.get(i);
      if (from.equals(edges.get(i - 1)) && phi.blocks().contains(from)) {
        out.append(", ").append(printer.incoming(phi.incoming(from), from));
      }
    }
  }

  private void attachments(Instruction instruction) {
    float ulps = instruction.operation().flags().maxUlps();
    if (ulps != 0) {
      var accuracy = new Constant.FloatConstant(IrType.FLOAT, Float.floatToRawIntBits(ulps));
      attach(", !fpmath", Stream.of("float " + Syntax.real(accuracy)));
    }
    List<Operation.Range> ranges =
        switch (instruction.operation()) {
          case Operation.Load load -> load.ranges();
          case Operation.Call call -> call.ranges();
          default -> List.of();
        };
    attach(
        ", !range",
        ranges.stream()
            .flatMap(range -> Stream.of(range.low(), range.high()))
            .map(bound -> instruction.type().scalar() + " " + bound));
  }

  private void attach(String kind, Stream<String> operands) {
    String body = operands.collect(Collectors.joining(", "));
    if (!body.isEmpty()) {
      metadata.putIfAbsent(body, metadata.size());
      out.append(kind).append(" !").append(metadata.get(body));
    }
  }

  /** Numbers become names too, since LLVM wants numbers in sequence. */
  private static Map<Object, String> uniqueNames(IrFunction function) {
    Map<Object, String> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    BiConsumer<Object, String> name =
        (named, wish) -> {
          String stem = wish.isEmpty() || Character.isDigit(wish.charAt(0)) ? "v" + wish : wish;
          String unique = stem;
          for (int suffix = names.size(); !taken.add(unique); suffix++) {
            unique = stem + "." + suffix;
          }
          names.put(named, unique);
        };
    function.parameters().forEach(parameter -> name.accept(parameter, parameter.name()));
    for (BasicBlock block : function.blocks()) {
      name.accept(block, block.name());
      for (Instruction instruction : block.instructions()) {
        if (!instruction.type().equals(IrType.VOID)) {
          name.accept(instruction, instruction.name());
        }
      }
    }
    return names;
  }
}
