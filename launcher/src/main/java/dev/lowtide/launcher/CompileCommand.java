package dev.lowtide.launcher;

import static java.util.Objects.requireNonNull;

import dev.lowtide.api.Lowtide;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compile",
    description = "Compile kernels to assembly or to an ELF object.",
    footer = "%nExample:%n  lowtide compile examples/saxpy.ll --emit obj -o saxpy.o")
final class CompileCommand implements Job {
  enum Output {
    ASM(".s"),
    OBJ(".o"),
    DAG(".dag"),
    DOT(".dot"),
    IR(".ll");

    final String extension;

    Output(String extension) {
      this.extension = extension;
    }
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A .ll, .bc, .cl or .program_test file, or - for standard input.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--emit",
      paramLabel = "asm|obj|dag|dot|ir",
      description = "What to write. Default: obj if OUT ends in .o, else asm.")
  @Nullable Output emit;

  @Option(
      names = "--phase",
      paramLabel = "PHASE",
      description =
          "For dag and dot, the last phase to run: build, combine, legalize-types, combine-types, legalize or combine-legal (default).")
  @Nullable String phase;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "The file to write; for several inputs, a folder. Default: standard output.")
  Path out = Path.of("-");

  @Option(
      names = "--stats",
      description =
          "Print what each kernel takes of the chip: registers, spills, memory, code size, and the waves that fit on a compute unit. The code is then written only if -o is given.")
  boolean stats;

  @Option(names = "--json", description = "With --stats, print one JSON object for each kernel.")
  boolean json;

  @Mixin BuildFlags build = new BuildFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    Options options = build.options(files.size());
    Output kind =
        emit != null
            ? emit
            : out.toString().endsWith(Output.OBJ.extension) ? Output.OBJ : Output.ASM;
    if (phase != null && kind != Output.DAG && kind != Output.DOT) {
      throw new UsageException("--phase needs --emit dag or --emit dot");
    }
    if (phase != null && !Lowtide.phases().contains(phase)) {
      throw new UsageException(
          "no phase is named '" + phase + "'; there are " + String.join(", ", Lowtide.phases()));
    }
    if (json && !stats) {
      throw new UsageException("--json needs --stats");
    }
    var destination = new OutputFile(out);
    if (stats && destination.isStandardOutput()) {
      return Batch.run(
          files,
          build.threads,
          terminal,
          file -> report(file, Program.load(file, options), terminal));
    }
    if (kind == Output.OBJ) {
      destination.refuseScreen("an object", terminal);
    }
    if (destination.isStandardOutput()) {
      if (files.size() > 1) {
        throw new UsageException("several files need a folder to go in: give it with -o");
      }
      return terminal.guarded(
          files.getFirst(),
          () -> {
            terminal.write(compile(Program.load(files.getFirst(), options), kind));
            return ExitCode.OK;
          });
    }
    Map<Path, Path> outputs = outputs(kind);
    return Batch.run(
        files,
        build.threads,
        terminal,
        file -> {
          Program program = Program.load(file, options);
          new OutputFile(requireNonNull(outputs.get(file)))
              .sparing(file)
              .write(compile(program, kind), terminal);
          return stats ? report(file, program, terminal) : () -> ExitCode.OK;
        });
  }

  private Batch.Report report(Path file, Program program, Terminal terminal) {
    List<String> lines =
        program.resources().stream()
            .map(
                kernel ->
                    json
                        ? ResourcesText.json(file, kernel)
                        : ResourcesText.line(file, kernel, program.target()))
            .toList();
    return () -> {
      lines.forEach(terminal::print);
      return ExitCode.OK;
    };
  }

  private String lastPhase() {
    return phase != null ? phase : Lowtide.phases().getLast();
  }

  private byte[] compile(Program program, Output kind) {
    return switch (kind) {
      case OBJ -> program.object();
      case ASM -> program.assembly().getBytes(StandardCharsets.UTF_8);
      case DAG -> program.dag(lastPhase()).getBytes(StandardCharsets.UTF_8);
      case DOT -> program.dot(lastPhase()).getBytes(StandardCharsets.UTF_8);
      case IR -> program.ir().getBytes(StandardCharsets.UTF_8);
    };
  }

  private Map<Path, Path> outputs(Output kind) {
    if (files.size() == 1 && !Files.isDirectory(out)) {
      return Map.of(files.getFirst(), out);
    }
    Map<Path, Path> outputs = new HashMap<>();
    Map<Path, Path> inputs = new HashMap<>();
    for (Path file : files) {
      Path output =
          out.resolve(
              String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "") + kind.extension);
      Path other = inputs.put(output, file);
      if (other != null && !other.equals(file)) {
        throw new UsageException(
            file, "this file and " + other + " would both be written to " + output);
      }
      outputs.put(file, output);
    }
    try {
      Files.createDirectories(out);
    } catch (IOException e) {
      throw new UsageException(out, "cannot make this folder");
    }
    return outputs;
  }
}
