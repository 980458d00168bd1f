package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import dev.lowtide.ir.ShaderPorts;
import dev.lowtide.launch.LaunchFile;
import dev.lowtide.run.tools.TranslationUnit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A file's program and launches. It builds the program when it is asked to, once for each GPU. */
public final class LoadedProgram {
  private static final String STRAY =
      "this section is in no launch header, which starts with '/*!' and then [config], and ends"
          + " with '!*/'";

  private final String name;
  private final ProgramFiles.Found found;
  private final Settings settings;
  private final Once<Source> source;
  private final Once<Optional<Gpu>> sourceGpu = new Once<>(this::findSourceGpu);
  private final Map<Gpu, Build> builds = new EnumMap<>(Gpu.class);

  /** The settings' options for clang come after the launch file's own. */
  public LoadedProgram(Path file, Settings settings) {
    this(file, ProgramFiles.open(file), List.of(), settings);
  }

  /** IR or OpenCL C that is already in memory. */
  public LoadedProgram(Path name, String text, boolean isOpenCl, Settings settings) {
    this(name, ProgramFiles.ofText(name, text, isOpenCl), List.of(), settings);
  }

  /** The program that some units of OpenCL C are together. */
  public static LoadedProgram linking(List<TranslationUnit> units, Settings settings) {
    TranslationUnit first = units.getFirst();
    if (units.size() > 1) {
      var found = new ProgramFiles.Found(() -> new Source.Linked(units), null);
      return new LoadedProgram(first.file(), found, List.of(), settings);
    }
    return new LoadedProgram(
        first.file(),
        ProgramFiles.ofText(first.file(), first.text(), true),
        first.options(),
        settings);
  }

  private LoadedProgram(
      Path file, ProgramFiles.Found found, List<String> ownOptions, Settings settings) {
    this.name = UserFiles.nameOf(file);
    this.found = found;

    this.source = new Once<>(found.source());
    List<String> clangOptions =
        new ArrayList<>(launchFile().map(LaunchFile::buildOptions).orElse(ownOptions));
    clangOptions.addAll(settings.clangOptions());
    this.settings = settings.withClangOptions(clangOptions);
  }

  public String name() {
    return name;
  }

  /** The program's own options for clang, and then those of the settings. */
  public List<String> clangOptions() {
    return settings.clangOptions();
  }

  public Optional<LaunchFile> launchFile() {
    return Optional.ofNullable(found.launches());
  }

  /** Why a program has no {@link #launchFile}. */
  public InputException lackOfLaunches() {
    SourceLocation stray = found.straySection();
    return stray == null
        ? new InputException(SourceLocation.startOf(name), "the file has no [test] sections")
        : new InputException(stray, STRAY);
  }

  /**
   * Says so if the program seems to have a test besides those of its {@link #launchFile}. That is
   * no error, since the test may have been set aside on purpose.
   */
  public Optional<String> strayWarning() {
    return Optional.ofNullable(found.straySection()).map(place -> place + " is not run: " + STRAY);
  }

  /** Why the launches do not run on {@code gpu}, if they do not. */
  public Optional<String> unmetRequirement(Gpu gpu) {
    return launchFile().flatMap(launches -> launches.requirements().unmetBy(gpu));
  }

  /**
   * The GPU that the triple or the object's header names, or the only one that has the IR's
   * shaders.
   */
  public Optional<Gpu> ownGpu() {
    Path object = settings.object();
    return sourceGpu.get().or(() -> Optional.ofNullable(object).map(GivenCode::gpuOf));
  }

  /** As {@link RunLines#otherChips}. */
  public List<String> otherChips() {
    return source.get() instanceof Source.Ir ir ? RunLines.otherChips(ir.text()) : List.of();
  }

  private Optional<Gpu> findSourceGpu() {
    return switch (source.get()) {
      case Source.Ir _ ->
          build(Gpu.SI).module().gpu().or(() -> ShaderPorts.impliedGpu(build(Gpu.SI).module()));
      case Source.OpenCl _, Source.Linked _ -> Optional.empty();
      case Source.MachineCode code -> Optional.of(EmulatorExecutor.gpuOf(code.object()));
    };
  }

  public synchronized Build build(Gpu gpu) {
    return builds.computeIfAbsent(gpu, _ -> new Build(source.get(), gpu, settings));
  }
}
