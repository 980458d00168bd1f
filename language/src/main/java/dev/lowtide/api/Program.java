package dev.lowtide.api;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.check.Outcome;
import dev.lowtide.check.explain.Explainer;
import dev.lowtide.check.explain.PassPage;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.check.inputs.Wrappers;
import dev.lowtide.check.prove.Prover;
import dev.lowtide.check.prove.RuleSurvey;
import dev.lowtide.check.reduce.FaultReducer;
import dev.lowtide.check.reduce.Reducer;
import dev.lowtide.check.reduce.Reproducer;
import dev.lowtide.check.reduce.Specimen;
import dev.lowtide.dag.DotPrinter;
import dev.lowtide.dag.GraphPrinter;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.LaunchFile;
import dev.lowtide.pipeline.Phase;
import dev.lowtide.polyglot.Debuggee;
import dev.lowtide.run.Build;
import dev.lowtide.run.LaunchWriter;
import dev.lowtide.run.Linkage;
import dev.lowtide.run.LoadedProgram;
import dev.lowtide.run.ProgramFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A file of LLVM IR, bitcode, OpenCL C or machine code, with its launches. It is built when it is
 * first needed, and may be shared between threads.
 *
 * <p>Every method throws {@link BadInputException} for bad or unsupported input, unless it says
 * otherwise.
 */
public final class Program {
  private final LoadedProgram program;
  private final Options options;

  private Program(LoadedProgram program, Options options) {
    this.program = program;
    this.options = options;
  }

  /**
   * Reads a {@code .ll}, {@code .bc}, {@code .cl}, {@code .program_test} or {@code .o} file; {@code
   * -} is standard input.
   */
  public static Program load(Path file, Options options) {
    return translating(() -> new Program(new LoadedProgram(file, options.forBuild()), options));
  }

  /**
   * Compiles OpenCL C that is in memory, and links it.
   *
   * @param sources at least one
   * @throws BadInputException if one does not compile, or a kernel calls what none defines
   */
  public static Program link(List<OpenClSource> sources, Options options) {
    if (sources.isEmpty()) {
      throw new IllegalArgumentException("a program needs at least one source");
    }
    var units = sources.stream().map(OpenClSource::unit).toList();
    var linked = new Program(LoadedProgram.linking(units, options.forBuild()), options);
    return linked.built(
        linked.target(),
        build -> {
          Linkage.require(build.module());
          return linked;
        });
  }

  /**
   * Returns the files with launches in and below a folder, in order. Any other path gives itself.
   */
  public static List<Path> find(Path path) {
    return translating(() -> ProgramFiles.withLaunches(path));
  }

  /** Returns what {@link #find} does, and also the programs that have no launch. */
  public static List<Path> findAll(Path path) {
    return translating(() -> ProgramFiles.all(path));
  }

  /** Returns the target of the options, or else the program's own, or else SI. */
  public Target target() {
    return targets().getFirst();
  }

  /** Returns the target of the options, or else the program's own, or else all that suit it. */
  public List<Target> targets() {
    if (options.target != null) {
      return List.of(options.target);
    }
    return translating(program::ownGpu)
        .map(gpu -> List.of(Target.of(gpu)))
        .orElseGet(this::suitableTargets);
  }

  private List<Target> suitableTargets() {
    List<Target> suitable =
        Stream.of(Target.values())
            .filter(target -> program.unmetRequirement(target.gpu).isEmpty())
            .toList();
    return suitable.isEmpty() ? List.of(Target.SI) : suitable;
  }

  /**
   * Returns the {@code [test]} sections of the file, or of the {@code .program_test} beside it that
   * names it.
   */
  public List<KernelLaunch> launches() {
    return program.launchFile().stream()
        .flatMap(file -> file.launches().stream())
        .map(KernelLaunch::new)
        .toList();
  }

  /** Returns the names of the kernels, and of the other functions that nothing calls. */
  public List<String> functions(Target target) {
    return built(
        target,
        build ->
            Wrappers.roots(build.module()).stream()
                .filter(root -> root.isEntry() || !build.hasGivenCode())
                .map(IrFunction::name)
                .toList());
  }

  /** Returns what each kernel declares. */
  public List<KernelInfo> kernels() {
    return built(
        target(),
        build ->
            build.module().kernels().stream()
                .map(kernel -> KernelInfo.of(build.module(), kernel, build.gpu()))
                .toList());
  }

  /**
   * Writes a kernel's launch as a launch file, without expected values. The program and the larger
   * buffers go beside it, in files whose names start as its own does. Headers are not copied.
   */
  public void save(KernelLaunch launch, Path file) {
    built(
        target(),
        build -> {
          LaunchWriter.write(build, program.clangOptions(), launch.launch, file);
          return file;
        });
  }

  /**
   * Returns the chips that the file's {@code RUN:} lines name, if none of them is an SI or an R600.
   */
  public List<String> otherChips() {
    return translating(program::otherChips);
  }

  /** Starts a launch that the file does not have. */
  public KernelLaunch.Builder newLaunch() {
    return new KernelLaunch.Builder(program.name());
  }

  /** Returns the LLVM IR that the compiler starts from. */
  public String ir() {
    return built(target(), Build::irText);
  }

  /** Returns each kernel's DAG after the last phase, as text. */
  public String dag() {
    return dag(Phase.LAST.id());
  }

  /**
   * Returns each kernel's DAG as text.
   *
   * @param phase the last to run, one of {@link Lowtide#phases}
   * @throws IllegalArgumentException if there is no such phase
   */
  public String dag(String phase) {
    return built(target(), build -> build.dagText(Phase.named(phase), GraphPrinter::print));
  }

  /** Returns what {@link #dag(String)} does, in the language of Graphviz. */
  public String dot(String phase) {
    return built(target(), build -> build.dagText(Phase.named(phase), DotPrinter::print));
  }

  /** Returns the compiler's assembly text. */
  public String assembly() {
    return built(target(), Build::assembly);
  }

  /** Returns an ELF object with all the kernels. */
  public byte[] object() {
    return built(target(), Build::object);
  }

  /** Returns what each kernel of {@link #object} takes of the chip. */
  public List<KernelResources> resources() {
    return built(target(), Build::footprints).stream()
        .map(
            used ->
                new KernelResources(
                    used.kernel(),
                    used.scalarRegisters(),
                    used.vectorRegisters(),
                    used.spills(),
                    used.localBytes(),
                    used.scratchBytes(),
                    used.codeBytes(),
                    used.waves()))
        .toList();
  }

  /** Returns the machine code as the emulator decodes it. */
  public String disassembly() {
    return built(target(), Build::disassembly);
  }

  /**
   * Runs a launch, from its initial buffers.
   *
   * @throws KernelFaultException if the kernel is at fault
   */
  public RunResult run(KernelLaunch launch) {
    return built(target(), build -> new Runner(build, options).run(launch.launch));
  }

  /**
   * Compiles a kernel, to be run on the caller's own numbers, arrays and {@link DeviceBuffer}s. An
   * object file has no signature to check those against, so it takes only {@link #newLaunch}.
   */
  public Launcher launcher(String kernel) {
    return built(target(), build -> new Runner(build, options).launcher(kernel));
  }

  /**
   * Prepares to step through a launch. The DAG has no lines, so the options must choose another
   * executor.
   */
  public Debugger debugger(KernelLaunch launch) {
    return built(
        target(),
        build -> {
          if (options.executor == Executor.DAG) {
            throw new InputException(
                SourceLocation.startOf(program.name()),
                "the DAG cannot be stepped through; choose ir or emulator");
          }
          return new Debugger(
              new Debuggee(
                  build, launch.launch, options.executor == Executor.EMULATOR, options.forRun()),
              null);
        });
  }

  /** Runs a launch against its expected values. Bad input is a result here, not an exception. */
  public TestResult test(KernelLaunch launch) {
    TestResult result =
        judged(launch.name(), build -> new Runner(build, options).test(launch.launch));
    List<Launch> all = program.launchFile().map(LaunchFile::launches).orElse(List.of());
    return !all.isEmpty() && all.getLast().location().equals(launch.launch.location())
        ? withStrayWarning(result)
        : result;
  }

  /**
   * Judges a file whose {@code [config]} has no tests: it passes if the program builds, or with
   * {@code expect_build_fail} if it does not. Bad input is a result here, not an exception.
   */
  public TestResult testBuild() {
    LaunchFile file = program.launchFile().orElse(null);
    if (file == null) {
      String reason = String.valueOf(program.lackOfLaunches().getMessage());
      return new TestResult(program.name(), TestResult.Status.ERROR, reason, List.of());
    }
    return withStrayWarning(
        judged(file.name(), build -> new Runner(build, options).testBuild(file)));
  }

  private TestResult withStrayWarning(TestResult result) {
    List<String> warnings =
        Stream.concat(result.warnings().stream(), program.strayWarning().stream()).toList();
    return new TestResult(result.name(), result.status(), result.reason(), warnings);
  }

  /**
   * Runs a launch on the reference, on the DAG after each phase and as machine code, and compares
   * them.
   */
  public CheckResult check(KernelLaunch launch, Target target) {
    return report(launch, target).result();
  }

  /**
   * Checks a kernel or a plain function on many generated launches, leaving out the undefined ones.
   */
  public CheckResult check(String function, Target target) {
    return report(function, target).result();
  }

  /** Does what {@link #check(KernelLaunch, Target)} does, and also says how much was compared. */
  public CheckReport report(KernelLaunch launch, Target target) {
    return reported(launch.name(), target, examiner -> examiner.check(launch));
  }

  /** Does what {@link #check(String, Target)} does, and also says how much was compared. */
  public CheckReport report(String function, Target target) {
    return reported(function, target, examiner -> examiner.check(function));
  }

  /**
   * Proves a function's machine code and rewrites for all inputs with the solver cvc5, which must
   * be on the class path, and checks it on generated launches too. The solver's process stays until
   * the JVM ends.
   *
   * @param timeout how long the solver may take in all
   */
  public Proof prove(String function, Target target, Duration timeout) {
    return prove(function, Pins.NONE, target, timeout);
  }

  /**
   * Proves a kernel for all launches that agree with one, which may be given in part.
   *
   * @param timeout how long the solver may take in all
   */
  public Proof prove(KernelLaunch launch, Target target, Duration timeout) {
    Launch given = launch.launch;
    Pins pins = launch.pins != null ? launch.pins : new Pins(given.grid(), true, given.arguments());
    return prove(built(target, build -> build.kernelOf(given)), pins, target, timeout);
  }

  private Proof prove(String function, Pins pins, Target target, Duration timeout) {
    if (program.unmetRequirement(target.gpu).isPresent()) {
      CheckReport report = report(function, target);
      return new Proof(report, 0, 0, () -> new Reduction(report.result(), Optional.empty()));
    }
    return built(
        target,
        build -> {
          Prover.Proof proof = quiet(build).prove(function, pins, timeout);
          return new Proof(
              quiet(build).report(function, proof.outcome()),
              proof.steps(),
              proof.provedSteps(),
              () -> built(target, _ -> reduced(function, proof.outcome())));
        });
  }

  void addTo(RuleSurvey survey, Duration timeout) {
    for (Target target : targets()) {
      for (String function : functions(target)) {
        built(target, build -> survey.add(build, function, timeout));
      }
    }
  }

  /** Checks a launch, and shrinks the program and its inputs if that finds a mismatch. */
  public Reduction reduce(KernelLaunch launch, Target target) {
    return program.unmetRequirement(target.gpu).isPresent()
        ? new Reduction(check(launch, target), Optional.empty())
        : built(target, build -> reduced(launch.name(), quiet(build).check(launch)));
  }

  /** Checks a function on generated launches, and shrinks the first mismatch. */
  public Reduction reduce(String function, Target target) {
    return built(target, build -> reduced(function, quiet(build).check(function)));
  }

  /**
   * Checks a launch, and if the kernel is at fault, shrinks its text and the launch. The reproducer
   * is in the program's own language.
   */
  public Reduction reduceFault(KernelLaunch launch, Target target) {
    return built(target, build -> reducedFault(launch.name(), quiet(build).check(launch)));
  }

  /** The same, on generated launches. */
  public Reduction reduceFault(String function, Target target) {
    return built(target, build -> reducedFault(function, quiet(build).check(function)));
  }

  /**
   * Checks a launch, and makes a page of its kernel's rewrites.
   *
   * @param workItems the global ids, such as {@code 5} or {@code 3,1}, whose values the page has.
   *     With none, it has one that shows the mismatch, and others spread over the grid.
   */
  public Explanation explain(KernelLaunch launch, List<String> workItems) {
    return built(
        target(), build -> explained(launch.name(), quiet(build).check(launch), workItems));
  }

  /**
   * Checks a function on generated launches, and makes a page of its rewrites. Its values are from
   * the launch that shows a mismatch, or else from one that is defined.
   */
  public Explanation explain(String function, List<String> workItems) {
    return built(target(), build -> explained(function, quiet(build).check(function), workItems));
  }

  private Explanation explained(String name, Outcome outcome, List<String> workItems) {
    Checker checker = outcome.checker();
    Build build = checker.build();
    Finding finding = outcome.finding();
    if (build.isForeign()) {
      String detail = build.atSourceLines(finding.message());
      return new Explanation(
          CheckResult.of(name, target(), finding, detail),
          PassPage.of(build, checker.kernel().name(), finding, detail));
    }
    Launch launch =
        Optional.ofNullable(finding.launch()).or(checker.evidence()::example).orElse(null);
    Build original = program.build(build.gpu());
    return new Explanation(
        CheckResult.of(name, target(), finding, original.atSourceLines(finding.message())),
        new Explainer(original, build, checker.kernel().name(), finding)
            .page(launch, workItems, options.maxSteps));
  }

  private Reduction reduced(String name, Outcome outcome) {
    Build build = outcome.checker().build();
    Finding finding = outcome.finding();
    Target target = Target.of(build.gpu());
    if (!finding.isMismatch()) {
      return new Reduction(
          CheckResult.of(name, target, finding, finding.detail()), Optional.empty());
    }
    Specimen small =
        new Reducer(
                new Specimen(build, requireNonNull(finding.launch())), finding, options.forRun())
            .tolerating(options.tolerance)
            .reduce();
    Finding last = quiet(small.build()).check(small.launch()).finding();
    return new Reduction(
        CheckResult.of(name, target, last, last.detail()),
        Optional.of(Reproducer.text(small, last, options.forRun())));
  }

  private Reduction reducedFault(String name, Outcome outcome) {
    Build build = outcome.checker().build();
    Finding finding = outcome.finding();
    Optional<String> text = Optional.empty();
    if (finding.verdict() == Finding.Verdict.UNDEFINED) {
      if (outcome.isWrapped() && build.sourceText().isPresent()) {
        throw new InputException(
            SourceLocation.startOf(program.name()),
            name + " is at fault, but only a kernel's fault can be reduced; call it from one");
      }
      Specimen small =
          new FaultReducer(new Specimen(build, requireNonNull(finding.launch())), options.forRun())
              .reduce();
      build = small.build();
      finding = quiet(build).check(small.launch()).finding();
      text = Optional.of(Reproducer.ofFault(small));
    }
    return new Reduction(
        CheckResult.of(
            name, Target.of(build.gpu()), finding, build.atSourceLines(finding.message())),
        text);
  }

  /** One that drops what the kernel prints. */
  private Examiner quiet(Build build) {
    return new Examiner(build, options, _ -> {});
  }

  private CheckReport reported(String name, Target target, Function<Examiner, Outcome> check) {
    Optional<String> unmet = program.unmetRequirement(target.gpu);
    if (unmet.isPresent()) {
      var result = CheckResult.of(name, target, Finding.undecided(unmet.get()), unmet.get());
      return new CheckReport(
          result, 0, Collections.emptySortedMap(), 0, 0, List.of(), List.of(), List.of(), "");
    }
    return built(
        target,
        build -> {
          var examiner = new Examiner(build, options, options.output);
          return examiner.report(name, check.apply(examiner));
        });
  }

  private TestResult judged(String name, Function<Build, TestResult> test) {
    try {
      Target target = target();
      return program
          .unmetRequirement(target.gpu)
          .map(reason -> new TestResult(name, TestResult.Status.SKIP, reason, List.of()))
          .orElseGet(() -> built(target, test));
    } catch (BadInputException e) {
      return new TestResult(
          name, TestResult.Status.ERROR, String.valueOf(e.getMessage()), List.of());
    } catch (KernelFaultException e) {
      return new TestResult(
          name, TestResult.Status.FAULT, String.valueOf(e.getMessage()), List.of());
    }
  }

  private <T> T built(Target target, Function<Build, T> job) {
    return translating(
        () -> {
          Build build = program.build(target.gpu);
          return build.withSourceLines(() -> job.apply(build));
        });
  }

  private static <T> T translating(Supplier<T> job) {
    return BadInputException.translating(job);
  }
}
