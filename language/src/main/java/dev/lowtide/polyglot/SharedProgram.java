package dev.lowtide.polyglot;

import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.OnHeap;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.polyglot.instrument.GuestFault;
import dev.lowtide.polyglot.instrument.Mirror;
import dev.lowtide.polyglot.instrument.Sources;
import dev.lowtide.polyglot.instrument.Subject;
import dev.lowtide.polyglot.instrument.WatchedLaunch;
import dev.lowtide.run.Build;
import dev.lowtide.run.LoadedProgram;
import dev.lowtide.run.Observation;
import dev.lowtide.run.ProgramFiles;
import dev.lowtide.run.device.Signature;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A source built under one configuration. It holds nothing of any context, and threads share it.
 */
final class SharedProgram {
  /** Each frame of a stack trace takes some of the embedder's stack. The innermost are kept. */
  private static final int MOST_FRAMES = 100;

  private final Source source;
  private final Configuration configuration;
  private final LoadedProgram program;
  private final Map<String, KernelExecutor> executors = new ConcurrentHashMap<>();

  private final Map<IrFunction, Watch> watches = new ConcurrentHashMap<>();

  /** It hears of tools, which it can only do while something refers to it. */
  @SuppressWarnings({"unused", "FieldCanBeLocal"})
  private final RootNode evaluation;

  private final Map<IrFunction, Signature> signatures = new ConcurrentHashMap<>();

  SharedProgram(Source source, Configuration configuration, RootNode evaluation) {
    this.evaluation = evaluation;
    this.source = source;
    this.configuration = configuration;
    String text =
        UserFiles.text(source.getCharacters().toString().getBytes(StandardCharsets.UTF_8));
    program =
        new LoadedProgram(
            Path.of(nameOf(source)), text, isOpenCl(source), configuration.settings());
  }

  /** The name under which messages speak of a source. */
  static String nameOf(Source source) {
    try {
      return Path.of(Objects.requireNonNullElse(source.getPath(), source.getName())).toString();
    } catch (InvalidPathException e) {
      return "<source>";
    }
  }

  /**
   * The MIME type decides, then the extension, and last whether the text declares a kernel in C.
   */
  private static boolean isOpenCl(Source source) {
    String name = source.getName().toLowerCase(Locale.ROOT);
    if (source.getMimeType() != null) {
      return source.getMimeType().equals(LowtideLanguage.OPENCL);
    }
    return name.endsWith(".cl")
        || (!name.endsWith(".ll") && ProgramFiles.looksLikeOpenCl(source.getCharacters()));
  }

  /** A program that building this one runs, if there is any. */
  Optional<String> outsideTool() {
    if (isOpenCl(source)) {
      return Optional.of("clang");
    }
    return configuration.settings().usesLlc()
        ? Optional.of(configuration.compiler())
        : Optional.empty();
  }

  /** Parses the source. */
  List<IrFunction> kernels() {
    return attempt(null, ExceptionType.PARSE_ERROR, build -> build.module().kernels());
  }

  /**
   * Runs a job in the background, and turns its errors into the language's.
   *
   * @param kernel where an error that names no line of the source is reported
   */
  <T> T with(@Nullable IrFunction kernel, Function<Build, T> job) {
    return attempt(kernel, ExceptionType.RUNTIME_ERROR, job);
  }

  private <T> T attempt(@Nullable IrFunction kernel, ExceptionType type, Function<Build, T> job) {
    return reporting(
        kernel,
        type,
        () ->
            Background.run(
                () -> {
                  Build build = build();
                  return build.withSourceLines(() -> job.apply(build));
                }));
  }

  private <T> T reporting(@Nullable IrFunction kernel, ExceptionType type, Supplier<T> job) {
    try {
      return job.get();
    } catch (InputException e) {
      throw new LowtideException(
          e.message().toString(), sectionAt(e.location()).orElse(null), type);
    } catch (ContextTools.Denial e) {
      throw new LowtideException(String.valueOf(e.getMessage()), start());
    } catch (KernelFault e) {
      throw GuestFault.raise(LowtideLanguage.current(), e, callsOf(e, kernel));
    }
  }

  /** The functions that a fault happened in, the kernel first. */
  private List<GuestFault.Call> callsOf(KernelFault fault, @Nullable IrFunction kernel) {
    SourceLocation place = fault.site().place();
    if (place == null) {
      return List.of(
          new GuestFault.Call(fault.site().kernel(), kernel == null ? start() : placeOf(kernel)));
    }
    List<GuestFault.Call> calls = new ArrayList<>();
    while (place != null && calls.size() < MOST_FRAMES) {
      SourceLocation.Call call = place.call();
      calls.addFirst(
          new GuestFault.Call(
              call == null ? fault.site().kernel() : call.function(), anySectionAt(place)));
      place = call == null ? null : call.site();
    }
    return calls;
  }

  /** A place in a header is in a source that has only a name. */
  private SourceSection anySectionAt(SourceLocation place) {
    return sectionAt(place)
        .orElseGet(
            () ->
                Source.newBuilder(LowtideLanguage.ID, "", place.file())
                    .content(Source.CONTENT_NONE)
                    .build()
                    .createSection(place.line()));
  }

  /** Runs a launch where tools see it, if any of them watches the kernel. */
  Optional<RunStatistics> runIfWatched(LowtideContext context, IrFunction kernel, Launch launch) {
    LowtideLanguage language = LowtideLanguage.current();
    boolean isSampled = context.isSampled();
    if (!isSampled && !language.hasMetTools()) {
      return Optional.empty();
    }
    Watch known = watches.get(kernel);
    Watch watch =
        known != null
            ? known
            : with(
                kernel,
                build -> watches.computeIfAbsent(kernel, _ -> new Watch(subject(build, kernel))));
    Mirror mirror = watch.mirror(language);
    if (!isSampled && !mirror.isWatched()) {
      return Optional.empty();
    }
    UnaryOperator<KernelFault> toSourceLines =
        fault -> with(kernel, build -> fault.withPlaces(build::atSourceLine));
    WatchedLaunch watched =
        with(
            kernel, build -> new WatchedLaunch(watch.subject(), build.bind(launch), toSourceLines));
    return Optional.of(
        reporting(
            kernel,
            ExceptionType.RUNTIME_ERROR,
            () -> watched.run(mirror, context.runOptions(), context::print)));
  }

  private Subject subject(Build build, IrFunction kernel) {
    return configuration.showsMachineCode()
        ? Subject.ofMachineCode(build, kernel.name(), LowtideLanguage.ID)
        : Subject.ofSource(
            build,
            kernel.name(),
            new Sources(source, program.name()),
            configuration.executor().equals(Optional.of(Configuration.Executor.IR)));
  }

  private Build build() {
    return program.build(configuration.target().or(program::ownGpu).orElse(Gpu.SI));
  }

  Signature signature(IrFunction kernel) {
    Signature known = signatures.get(kernel);
    return known != null
        ? known
        : with(
            kernel,
            build -> signatures.computeIfAbsent(kernel, _ -> new Signature(kernel, build.gpu())));
  }

  /** For jobs in the background, since it may compile. */
  KernelExecutor executor(Build build, String kernel) {
    KernelExecutor known = executors.get(kernel);
    if (known != null) {
      return known;
    }
    KernelExecutor made =
        switch (configuration.executor().orElse(Configuration.Executor.EMULATOR)) {
          case EMULATOR -> build.load(kernel).observed(Observation.NONE);
          case DAG -> new OnHeap(build.onDag(kernel));
          case IR -> new OnHeap(build.onReference(kernel));
        };
    return Objects.requireNonNullElse(executors.putIfAbsent(kernel, made), made);
  }

  /**
   * Where a kernel is defined. For OpenCL C that is its first statement, and finding it runs clang.
   */
  SourceSection placeOf(IrFunction kernel) {
    return sectionAt(with(null, build -> build.atSourceLine(kernel.location())))
        .orElseGet(this::start);
  }

  SourceSection start() {
    return section(1, 1);
  }

  /** None for a place in another file, such as a header. */
  private Optional<SourceSection> sectionAt(SourceLocation place) {
    return place.file().equals(program.name())
        ? Optional.of(section(place.line(), place.column()))
        : Optional.empty();
  }

  /** From a place to the end of its line. The end of the file may lie past the last line. */
  private SourceSection section(int line, int column) {
    if (source.getLineCount() == 0) {
      return source.createSection(0, 0);
    }
    int within = Math.clamp(line, 1, source.getLineCount());
    int length = source.getLineLength(within);
    int skipped = Math.clamp(column - 1, 0, length);
    return source.createSection(source.getLineStartOffset(within) + skipped, length - skipped);
  }
}
