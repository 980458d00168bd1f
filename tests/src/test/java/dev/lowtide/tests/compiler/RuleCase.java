package dev.lowtide.tests.compiler;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.ShaderPorts;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.launch.Size3;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A function of a file in {@code tests/rules}, wrapped in a kernel that calls it on edge values.
 * The comments above it say {@code ; fires: RULE...} for both targets, or {@code ; fires on TARGET:
 * ...} and {@code ; never on TARGET: ...}. A parameter named {@code %d} is a divisor, and so never
 * 0, or -1 under the least integer. A pointer gets 64 seeded bytes of its own.
 */
record RuleCase(
    Path file, String name, Gpu gpu, List<String> fires, List<String> never, IrModule module) {
  static final String KERNEL = "caller";

  private static final Pattern CASE =
      Pattern.compile(
          "((?:^;.*\\n)+)define [^@]*@([\\w.]+)\\(.*\\)( #\\d+)? \\{", Pattern.MULTILINE);
  private static final int GROUP = 64;
  private static final int ITEMS = 64 * GROUP;
  private static final int REGION = 64;
  private static final int CONSTANT_BYTES = 4096;

  static List<RuleCase> all() throws IOException {
    List<RuleCase> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(Project.file("tests/rules"))) {
      for (Path file : files.sorted().toList()) {
        String text = Files.readString(file);
        IrModule plain = Parser.parse(file.toString(), text);
        for (Matcher found = CASE.matcher(text); found.find(); ) {
          IrFunction function = plain.function(found.group(2)).orElseThrow();
          IrModule module =
              Parser.parse(
                  file.toString(), text + caller(function, Objects.toString(found.group(3), "")));
          for (Gpu gpu : Gpu.values()) {
            List<String> fires = listed(found.group(1), "fires(?: on " + gpu.id() + ")?");
            List<String> never = listed(found.group(1), "never(?: on " + gpu.id() + ")?");
            if (!fires.isEmpty() || !never.isEmpty()) {
              cases.add(new RuleCase(file, function.name(), gpu, fires, never, module));
            }
          }
        }
      }
    }
    return cases;
  }

  private static List<String> listed(String comments, String label) {
    return Pattern.compile("^; " + label + ": (.*)", Pattern.MULTILINE)
        .matcher(comments)
        .results()
        .flatMap(line -> Pattern.compile(" +").splitAsStream(line.group(1)))
        .toList();
  }

  static String caller(IrFunction function, String attributes) {
    StringBuilder parameters = new StringBuilder();
    // A store leaves the rest of its last byte undefined.
    IrType type = function.returnType();
    IrType stored =
        type instanceof IrType.IntType(int bits)
            ? new IrType.IntType(Math.ceilDiv(bits, 8) * 8)
            : type;
    StringBuilder body = new StringBuilder();
    StringJoiner arguments = new StringJoiner(", ");
    for (Parameter parameter : function.parameters()) {
      int index = parameter.index();
      boolean isPointer = parameter.type() instanceof IrType.PointerType;
      parameters.append(", ptr addrspace(1) %in").append(index);
      body.append(
          "%%at%d = getelementptr %s, ptr addrspace(1) %%in%1$d, i32 %%item\n"
              .formatted(index, isPointer ? "[" + REGION + " x i8]" : parameter.type()));
      body.append(
          isPointer
              ? ""
              : "%%x%d = load %s, ptr addrspace(1) %%at%1$d\n".formatted(index, parameter.type()));
      arguments.add(parameter.type() + (isPointer ? " %at" : " %x") + index);
    }
    return """
        define amdgpu_kernel void @%s(ptr addrspace(1) %%out%s)%s {
          %%group = call i32 @llvm.amdgcn.workgroup.id.x()
          %%lane = call i32 @llvm.amdgcn.workitem.id.x()
          %%first = shl i32 %%group, 6
          %%item = add i32 %%first, %%lane
          %s
          %%result = call %s @%s(%s)
          %%stored = %s %5$s %%result to %s
          %%to = getelementptr %9$s, ptr addrspace(1) %%out, i32 %%item
          store %9$s %%stored, ptr addrspace(1) %%to
          ret void
        }
        """
        .formatted(
            KERNEL,
            parameters,
            attributes,
            body,
            type,
            function.name(),
            arguments,
            stored.equals(type) ? "bitcast" : "zext",
            stored);
  }

  IrFunction kernel() {
    return module.function(KERNEL).orElseThrow();
  }

  private IrFunction function() {
    return module.function(name).orElseThrow();
  }

  /** Enough work-items for every combination of edge values, up to a limit. */
  private int items() {
    long combinations = 1;
    for (Parameter parameter : function().parameters()) {
      combinations *=
          parameter.type() instanceof IrType.PointerType
              ? 1
              : EdgeValues.of(parameter.type().scalar()).size();
    }
    return (int) Math.min(Math.ceilDiv(combinations, GROUP) * GROUP, ITEMS);
  }

  Grid grid() {
    return new Grid(1, new Size3(items(), 1, 1), new Size3(GROUP, 1, 1), Size3.ZERO);
  }

  /**
   * Fresh buffers, the same every time. A prime stride visits the combinations in a scattered
   * order.
   */
  List<Argument> arguments() {
    DataLayout layout = new DataLayout(gpu);
    int items = items();
    List<Argument> arguments =
        new ArrayList<>(
            List.of(
                new Argument.Buffer(
                    new byte[items * (int) layout.allocationSize(function().returnType())])));
    long[] choices = LongStream.range(0, items).map(item -> item * 1_000_003).toArray();
    boolean[] dividendIsLeast = new boolean[items];
    for (Parameter parameter : function().parameters()) {
      IrType type = parameter.type();
      if (type instanceof IrType.PointerType) {
        byte[] regions = new byte[items * REGION];
        new Random(parameter.index()).nextBytes(regions);
        arguments.add(new Argument.Buffer(regions));
        continue;
      }
      List<BigInteger> edges = EdgeValues.of(type.scalar());
      int size = (int) layout.allocationSize(type);
      int bits = layout.bits(type.scalar());
      byte[] bytes = new byte[items * size];
      for (int item = 0; item < items; item++) {
        BigInteger packed = BigInteger.ZERO;
        for (int lane = 0; lane < type.lanes(); lane++) {
          BigInteger value =
              edges.get((int) ((choices[item] + lane * (parameter.index() + 5L)) % edges.size()));
          boolean undefined =
              parameter.name().equals("d")
                  && (value.signum() == 0 || (dividendIsLeast[item] && value.bitCount() == bits));
          dividendIsLeast[item] |= value.getLowestSetBit() == bits - 1;
          packed = packed.or((undefined ? BigInteger.ONE : value).shiftLeft(lane * bits));
        }
        for (int index = 0; index < size; index++) {
          bytes[item * size + index] = packed.shiftRight(8 * index).byteValue();
        }
        choices[item] /= edges.size();
      }
      arguments.add(new Argument.Buffer(bytes));
    }
    ShaderPorts.of(function(), gpu)
        .forEach(
            (port, element) -> {
              byte[] bytes =
                  new byte
                      [port.isOutput()
                          ? items * (int) layout.allocationSize(element)
                          : CONSTANT_BYTES];
              new Random(port.key()).nextBytes(bytes);
              arguments.add(
                  new ShaderArgument.Attached(port, new Argument.Buffer(bytes), List.of()));
            });
    return arguments;
  }

  @Override
  public String toString() {
    return file.getFileName() + " @" + name + " on " + gpu.id();
  }
}
