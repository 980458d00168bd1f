package dev.lowtide.tests.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.run.tools.FrontEnd;
import dev.lowtide.run.tools.Toolchain;
import dev.lowtide.tests.OutsideTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every function that clang's header declares for OpenCL C 1.2 has a body. */
class OverloadsTest {
  private static final Pattern DECLARATION =
      Pattern.compile("(?<result>[\\w ]+) (?<name>\\w+) ?\\((?<parameters>[^()]*)\\) ?");

  @ParameterizedTest
  @EnumSource(Gpu.class)
  void noneIsUndefined(Gpu gpu, @TempDir Path folder) throws IOException {
    OutsideTools.requireOpenCl();
    var source = new StringBuilder("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    int count = 0;
    for (String declaration : header(gpu, folder).split(";", -1)) {
      if (declaration.contains("overloadable")) {
        source.append(caller("call" + count++, declaration));
      }
    }
    assertTrue(count > 7000, count + " overloads");

    String ir = FrontEnd.compile(Path.of("all.cl"), source.toString(), gpu, List.of("-O0"));
    IrModule module = Parser.parse("all.ll", ir);
    assertEquals(
        count, module.functions().stream().filter(f -> f.name().matches("call\\d+")).count());
    assertEquals(
        List.of(),
        module.functions().stream()
            .filter(function -> function.isDeclaration() && !function.isIntrinsic())
            .map(IrFunction::name)
            .toList());
  }

  /** The header as the target sees it, without AMD's own extensions, which we do not offer. */
  private static String header(Gpu gpu, Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("header.cl"), "#include <opencl-c.h>\n");
    return OutsideTools.output(
        Toolchain.Tool.CLANG.find().orElseThrow().toString(),
        "-cl-std=CL1.2",
        "-cl-no-stdinc",
        "-nogpulib",
        "--target=" + gpu.triple(),
        "-mcpu=" + gpu.chip(),
        "-Xclang",
        "-cl-ext=-cl_amd_media_ops,-cl_amd_media_ops2",
        "-E",
        "-P",
        file.toString());
  }

  private static String caller(String name, String declaration) {
    String plain =
        declaration
            .replaceAll("#pragma.*|__attribute__\\(\\(\\w+\\)\\)", " ")
            .replaceAll("\\s+", " ");
    Matcher parts = DECLARATION.matcher(plain);
    assertTrue(parts.matches(), plain);
    var parameters = new StringJoiner(", ");
    var arguments = new StringJoiner(", ");
    String[] types = parts.group("parameters").split(",", -1);
    for (int i = 0; i < types.length && !types[i].strip().equals("void"); i++) {
      // A few parameters have names of their own.
      String type =
          types[i].strip().replaceFirst("(?<=[ *])(?!char|short|int|long|image\\w+_t)\\w+$", "");
      parameters.add(type + " p" + i);
      arguments.add("p" + i);
    }
    return "%s %s(%s) { return %s(%s); }\n"
        .formatted(parts.group("result"), name, parameters, parts.group("name"), arguments);
  }
}
