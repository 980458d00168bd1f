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
    var destination = new OutputFile(out);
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
            terminal.write(compile(files.getFirst(), kind, options));
            return ExitCode.OK;
          });
    }
    Map<Path, Path> outputs = outputs(kind);
    return Batch.run(
        files,
        build.threads,
        terminal,
        file -> {
          new OutputFile(requireNonNull(outputs.get(file)))
              .sparing(file)
              .write(compile(file, kind, options), terminal);
          return () -> ExitCode.OK;
        });
  }

  private String lastPhase() {
    return phase != null ? phase : Lowtide.phases().getLast();
  }

  private byte[] compile(Path file, Output kind, Options options) {
    Program program = Program.load(file, options);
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
