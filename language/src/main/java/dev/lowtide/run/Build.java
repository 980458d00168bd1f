package dev.lowtide.run;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.evaluate.DagExecutor;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrPrinter;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.debug.DebugInfo;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.Launch;
import dev.lowtide.pipeline.Phase;
import dev.lowtide.reference.ReferenceInterpreter;
import dev.lowtide.reference.SourceProgram;
import dev.lowtide.run.tools.FrontEnd;
import dev.lowtide.run.tools.Llc;
import dev.lowtide.run.tools.LlcPipeline;
import dev.lowtide.run.tools.TranslationUnit;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program for one GPU: its IR, its machine code and its executors, each made on demand. */
public final class Build {
  public static final String OUR_COMPILER = "lowtide";

  private final Source source;
  private final Gpu gpu;
  private final Settings settings;
  private final @Nullable Llc llc;
  private final String name;
  private final SourceLines sourceLines;
  private final Once<Source.Ir> ir;
  private final Once<IrModule> module;
  private final Once<Map<String, IrFunction>> functions =
      new Once<>(
          () ->
              module().functions().stream()
                  // An intrinsic that is not declared may be called with several types.
                  .collect(
                      Collectors.toMap(
                          IrFunction::name, function -> function, (first, _) -> first)));
  private final Once<Optional<SourceProgram>> unoptimized;
  private final Once<GpuObject> foreignObject;
  private final Map<String, Once<GpuObject>> objects = new ConcurrentHashMap<>();
  private final Map<Optional<String>, EntryFacts> entryFacts = new ConcurrentHashMap<>();
  private final Map<String, Once<KernelExecutor>> dags = new ConcurrentHashMap<>();
  private @Nullable Build edited;
  private final Map<List<IrFunction>, Build> extensions = new ConcurrentHashMap<>();

  Build(Source source, Gpu gpu, Settings settings) {
    this.settings = settings;
    List<String> clangOptions = settings.clangOptions();
    this.source = source;
    this.gpu = gpu;
    this.name =
        switch (source) {
          case Source.Ir text -> text.name();
          case Source.OpenCl program -> UserFiles.nameOf(program.file());
          case Source.Linked linked -> linked.name();
          case Source.MachineCode code -> code.name();
        };
    if (source instanceof Source.MachineCode code && EmulatorExecutor.gpuOf(code.object()) != gpu) {
      throw error(
          "the object is for "
              + EmulatorExecutor.gpuOf(code.object()).id()
              + ", not for "
              + gpu.id());
    }
    this.llc =
        settings.usesLlc()
            ? Llc.named(settings.compiler(), settings.llcSeconds(), name)
                .with(settings.llcArguments())
            : null;
    this.sourceLines = new SourceLines(name, () -> translate(withLineTables(clangOptions)));
    this.unoptimized = new Once<>(() -> unoptimized(clangOptions));
    this.ir = new Once<>(() -> translate(clangOptions));
    this.module = new Once<>(() -> Parser.parse(ir.get().name(), ir.get().text()));
    this.foreignObject = new Once<>(this::foreignObject);
  }

  /** Shares the module of {@code base}. Only llc, pages and reproducers need the added text. */
  private Build(Build base, Settings settings, List<IrFunction> added) {
    this.settings = settings;
    this.source = base.source;
    this.gpu = base.gpu;
    this.name = base.module().file();
    this.llc = base.llc == null ? null : base.llc.withSeconds(settings.llcSeconds());
    this.sourceLines = base.sourceLines;
    this.unoptimized = base.unoptimized;
    this.ir = new Once<>(() -> new Source.Ir(name, base.irText() + printed(added)));
    this.module = new Once<>(() -> base.module().with(added));
    this.foreignObject = new Once<>(this::foreignObject);
  }

  private static String printed(List<IrFunction> functions) {
    return functions.stream()
        .map(function -> "\n" + IrPrinter.print(function).strip() + "\n")
        .collect(Collectors.joining());
  }

  /** The program that some IR text is. */
  public static Build of(String name, String ir, Gpu gpu, Settings settings) {
    return new Build(new Source.Ir(name, ir), gpu, settings);
  }

  /** Another program, built in the same way. */
  public Build withText(String text) {
    return of(ir.get().name(), text, gpu, settings);
  }

  /** Another program in the language of this one's source, built in the same way. */
  public Build withSourceText(String text) {
    return source instanceof Source.OpenCl program
        ? new Build(new Source.OpenCl(program.file(), text), gpu, settings)
        : withText(text);
  }

  public List<String> clangOptions() {
    return settings.clangOptions();
  }

  /** This program, with another limit on llc's time. */
  public Build withLlcSeconds(int seconds) {
    return llc == null ? this : new Build(this, settings.withLlcSeconds(seconds), List.of());
  }

  /**
   * The program that {@code editor} makes of this one's IR. It is made once, by the first editor.
   */
  public synchronized Build edited(Supplier<String> editor) {
    if (edited == null) {
      edited = withText(editor.get());
    }
    return edited;
  }

  /** This program with the functions that {@code maker} makes for some of its own, once. */
  public Build extendedFor(List<IrFunction> own, UnaryOperator<List<IrFunction>> maker) {
    return extensions.computeIfAbsent(own, _ -> new Build(this, settings, maker.apply(own)));
  }

  private static List<String> withLineTables(List<String> options) {
    return Stream.concat(Stream.of("-gline-tables-only"), options.stream()).toList();
  }

  private Source.Ir translate(List<String> clangOptions) {
    return switch (source) {
      // On SI, the address space of R600's parameters is that of fat pointers.
      case Source.Ir text
          when gpu == Gpu.SI && text.text().contains("@llvm.r600.implicitarg.ptr") ->
          new Source.Ir(text.name(), text.text().replace("addrspace(7)", "addrspace(4)"));
      case Source.Ir text -> text;
      case Source.OpenCl program ->
          new Source.Ir(
              SourceLines.irName(name),
              FrontEnd.compile(program.file(), program.text(), gpu, clangOptions));
      case Source.Linked linked ->
          new Source.Ir(
              SourceLines.irName(name), FrontEnd.compile(linked.units(), gpu, clangOptions));
      case Source.MachineCode _ ->
          throw error("an object has no IR; it can only be disassembled, or run on the emulator");
    };
  }

  /** OpenCL C, compiled anew without optimization and with all its debug information. */
  public Optional<DebugInfo> debugInfo() {
    if (!(source instanceof Source.OpenCl(Path file, String text))) {
      return Optional.empty();
    }
    String plain = FrontEnd.forDebugging(file, text, gpu, settings.clangOptions());
    return Optional.of(Parser.parseWithDebugInfo("<unoptimized IR of " + name + ">", plain));
  }

  /** Whether the program was given as an object, and so has no IR. */
  public boolean isMachineCode() {
    return source instanceof Source.MachineCode;
  }

  private Optional<SourceProgram> unoptimized(List<String> clangOptions) {
    List<TranslationUnit> units =
        switch (source) {
          case Source.OpenCl(Path file, String text) ->
              List.of(new TranslationUnit(file, text, List.of()));
          case Source.Linked linked -> linked.units();
          default -> List.of();
        };
    if (units.isEmpty()) {
      return Optional.empty();
    }
    String plain = FrontEnd.unoptimized(units, gpu, clangOptions);
    String text = units.stream().map(TranslationUnit::text).collect(Collectors.joining("\n"));
    return Optional.of(
        new SourceProgram(Parser.parse("<unoptimized IR of " + name + ">", plain), name, text));
  }

  public Gpu gpu() {
    return gpu;
  }

  /** The names of the rules that the user has added to our compiler, if that is the compiler. */
  public List<String> userRules() {
    return isForeign() ? List.of() : settings.ours().apply(gpu).userRules();
  }

  public boolean usesLlc() {
    return llc != null;
  }

  /** Whether the machine code is llc's or the user's, and so has no DAG behind it. */
  public boolean isForeign() {
    return llc != null || settings.object() != null;
  }

  public boolean isFromIr() {
    return source instanceof Source.Ir;
  }

  /** Whether the machine code is the user's own file. */
  public boolean hasGivenCode() {
    return settings.object() != null;
  }

  private GpuObject foreignObject() {
    Path given = settings.object();
    return given != null ? GivenCode.load(given, gpu) : EmulatorExecutor.load(name, object());
  }

  /** The passes that llc runs on a kernel, and on what that calls. */
  public LlcPipeline llcPipeline(String kernel) {
    List<String> functions =
        Reach.functions(function(kernel)).stream()
            .filter(function -> !function.isDeclaration())
            .map(IrFunction::name)
            .toList();
    return LlcPipeline.of(requireNonNull(llc), module(), irText(), gpu, functions);
  }

  /** llc's code for a kernel, with only so many of its optional passes. */
  public LoadedKernel loadAfter(int optionalPasses, String kernel) {
    byte[] elf =
        requireNonNull(llc)
            .with(List.of("-opt-bisect-limit=" + optionalPasses))
            .object(module(), irText(), gpu);
    return new LoadedKernel(name, EmulatorExecutor.load(name, elf), kernel, false, Map::of);
  }

  /** The program without what a kernel does not need; this one, if it needs all. */
  public Build partFor(String kernel) {
    IrModule needed = Reach.module(module(), function(kernel));
    return module().functions().stream()
            .allMatch(function -> function.isDeclaration() || needed.functions().contains(function))
        ? this
        : withText(IrPrinter.print(needed));
  }

  /** Runs {@code job}, and moves the places in its errors from clang's IR to the OpenCL source. */
  public <T> T withSourceLines(Supplier<T> job) {
    try {
      return job.get();
    } catch (InputException e) {
      SourceLocation place = atSourceLine(e.location());
      throw place.equals(e.location())
          ? e
          : new InputException(e.kind(), place, SourceWords.of(e.reason()));
    } catch (KernelFault e) {
      throw e.withPlaces(this::atSourceLine);
    }
  }

  /** Moves the places in a message from clang's IR to the OpenCL source. */
  public String atSourceLines(Message message) {
    return message.withPlaces(this::atSourceLine).toString();
  }

  public SourceLocation atSourceLine(SourceLocation place) {
    return sourceLines.translate(place);
  }

  /** The same, but none for an instruction that the optimizer has left without a line. */
  public Optional<SourceLocation> ownSourceLine(SourceLocation place) {
    return sourceLines.translateExactly(place);
  }

  public String irText() {
    return ir.get().text();
  }

  public IrModule module() {
    return module.get();
  }

  /** The OpenCL C that the IR was made from, if it was. */
  public Optional<String> sourceText() {
    return source instanceof Source.OpenCl program ? Optional.of(program.text()) : Optional.empty();
  }

  /** The line of {@link #sourceText} that a line of the IR comes from, if it is known. */
  public OptionalInt sourceLineOf(int irLine) {
    return sourceLines.lineOf(irLine);
  }

  public String name() {
    return name;
  }

  /** Each kernel's DAG after a phase, as {@code printer} writes it. */
  public String dagText(Phase last, Function<Graph, String> printer) {
    return entries().stream()
        .map(
            kernel ->
                printer.apply(
                    settings
                        .ours()
                        .apply(gpu)
                        .lower(module(), kernel, last, RewriteLog.unlimited())))
        .collect(Collectors.joining("\n"));
  }

  public String assembly() {
    return llc != null ? llc.assembly(moduleWithCode(), irText(), gpu) : compile().assembly().get();
  }

  public byte[] object() {
    return llc != null ? llc.object(moduleWithCode(), irText(), gpu) : compile().object();
  }

  /** llc compiles plain functions too, but of a module with none it would make an empty file. */
  private IrModule moduleWithCode() {
    if (module().functions().stream().allMatch(IrFunction::isDeclaration)) {
      throw lackOfKernels();
    }
    return module();
  }

  public List<Footprint> footprints() {
    if (llc != null) {
      String text = assembly();
      return Footprint.of(
          EmulatorExecutor.load(name, object()), kernel -> Footprint.spillsOfLlc(text, kernel));
    }
    MachineCode code = compile();
    return Footprint.of(
        EmulatorExecutor.load(name, code.object()),
        kernel -> code.spills().getOrDefault(kernel, 0));
  }

  private MachineCode compile() {
    return settings.ours().apply(gpu).compile(module(), entries());
  }

  private InputException lackOfKernels() {
    return error(
        "the program has no kernel; "
            + (source instanceof Source.OpenCl
                ? "mark a function with 'kernel'"
                : "define a function as 'amdgpu_kernel'"));
  }

  private List<IrFunction> entries() {
    if (module().entries().isEmpty()) {
      throw lackOfKernels();
    }
    return module().entries();
  }

  /** A kernel's DAG after its last phase, or as far as the log's fuel lasts. */
  public Graph lower(String kernel, RewriteLog log, Consumer<Graph> afterPhase) {
    return settings
        .ours()
        .apply(gpu)
        .lower(module(), function(kernel), Phase.LAST, log, afterPhase);
  }

  private Graph lower(String kernel) {
    return lower(kernel, RewriteLog.unlimited(), _ -> {});
  }

  /** The machine code as the emulator decodes it. */
  public String disassembly() {
    return EmulatorExecutor.disassemble(
        name,
        source instanceof Source.MachineCode code
            ? code.object()
            : EmulatorExecutor.load(name, object()));
  }

  /** Finds the kernel that a launch means, and checks that the launch fits it. */
  public BoundLaunch bind(Launch launch) {
    if (source instanceof Source.MachineCode code) {
      String chosen = choose(launch.kernel(), launch.location(), code.object().kernelNames());
      return new BoundLaunch(
          launch, chosen, null, EmulatorExecutor.shaderExports(name, code.object(), chosen), gpu);
    }
    EntryFacts facts =
        entryFacts.computeIfAbsent(
            Optional.ofNullable(launch.kernel()),
            _ -> EntryFacts.of(function(kernelOf(launch)), gpu));
    return new BoundLaunch(launch, facts.function().name(), facts, null, gpu);
  }

  private IrFunction function(String wanted) {
    return requireNonNull(functions.get().get(wanted), wanted);
  }

  /** How many work-items a work-group of a kernel may have. */
  public int largestGroup(String kernel) {
    return EntryFacts.of(function(kernel), gpu).largestGroup();
  }

  /** The name of the IR's kernel that a launch means. */
  public String kernelOf(Launch launch) {
    IrFunction named = launch.kernel() == null ? null : functions.get().get(launch.kernel());
    if (named != null && named.isEntry() && !named.isDeclaration()) {
      return named.name();
    }
    List<IrFunction> candidates =
        launch.kernel() == null && module().kernels().size() == 1
            ? module().kernels()
            : module().entries();
    return choose(
        launch.kernel(), launch.location(), candidates.stream().map(IrFunction::name).toList());
  }

  /** The kernel of a name. A shader is none. */
  public IrFunction kernel(String wanted) {
    if (source instanceof Source.MachineCode) {
      throw error("an object has no signature, so its launch must give each argument's type");
    }
    List<String> kernels = module().kernels().stream().map(IrFunction::name).toList();
    return module().function(choose(wanted, SourceLocation.startOf(name), kernels)).orElseThrow();
  }

  private static String choose(
      @Nullable String wanted, SourceLocation place, List<String> kernels) {
    if (wanted != null ? kernels.contains(wanted) : kernels.size() == 1) {
      return wanted != null ? wanted : kernels.getFirst();
    }
    if (kernels.isEmpty()) {
      throw new InputException(place, "the program has no kernel");
    }
    String known =
        String.join(", ", kernels.subList(0, Math.min(kernels.size(), 10)))
            + (kernels.size() > 10 ? ", ..." : "");
    throw new InputException(
        place,
        (wanted != null
                ? "no kernel is named '" + wanted + "'"
                : "choose a kernel with --kernel or kernel_name")
            + "; the program has "
            + known);
  }

  public ReferenceInterpreter onReference(String kernel) {
    return new ReferenceInterpreter(module(), kernel, gpu).withSource(unoptimized::get);
  }

  /** The DAG after its last phase. It is kept, and with it what Graal has made of it. */
  public KernelExecutor onDag(String kernel) {
    return dags.computeIfAbsent(kernel, _ -> new Once<>(() -> new DagExecutor(lower(kernel), 1)))
        .get();
  }

  /** A kernel's machine code. One that the compiler refuses does not stop the others. */
  public LoadedKernel load(String kernel) {
    Path given = settings.object();
    if (given != null) {
      GpuObject code = foreignObject.get();
      choose(kernel, SourceLocation.startOf(UserFiles.nameOf(given)), code.kernelNames());
      return new LoadedKernel(UserFiles.nameOf(given), code, kernel, false, Map::of);
    }
    GpuObject object =
        source instanceof Source.MachineCode code
            ? code.object()
            : objects
                .computeIfAbsent(
                    kernel,
                    _ ->
                        new Once<>(
                            () -> llc != null ? fromLlc(llc, kernel) : encode(lower(kernel))))
                .get();
    boolean isOurs = llc == null && !(source instanceof Source.MachineCode);
    Once<Map<Integer, SourceLocation>> places =
        new Once<>(() -> isOurs ? placesOf(kernel) : Map.of());
    return new LoadedKernel(name, object, kernel, isOurs, places::get);
  }

  /**
   * The IR instruction that the code at each address comes from. Only faults and profiles need
   * this, so it compiles the kernel again instead of keeping its graph.
   */
  private Map<Integer, SourceLocation> placesOf(String kernel) {
    Graph graph = lower(kernel);
    List<MachineCode.Placed> instructions = compile(graph).origins().get();
    Map<Integer, SourceLocation> ofNodes = new HashMap<>();
    graph
        .blocks()
        .forEach(
            block ->
                block.nodes().forEach(node -> ofNodes.put(node.id(), node.origin().location())));
    Map<Integer, SourceLocation> places = new HashMap<>();
    for (MachineCode.Placed instruction : instructions) {
      Optional.ofNullable(ofNodes.get(instruction.node()))
          .ifPresent(place -> places.putIfAbsent(instruction.address(), place));
    }
    return places;
  }

  /** Our machine code for a kernel that has been lowered already. */
  public LoadedKernel load(String kernel, Graph lowered) {
    return new LoadedKernel(name, encode(lowered), kernel, true, Map::of);
  }

  /** Our back end's code for a kernel that has been lowered already. */
  public MachineCode compile(Graph lowered) {
    return settings.ours().apply(gpu).compile(lowered);
  }

  private GpuObject encode(Graph lowered) {
    return EmulatorExecutor.load(name, compile(lowered).object());
  }

  /** llc gets the text as it is, and only if it fails on that, the part that the kernel needs. */
  private GpuObject fromLlc(Llc peer, String kernel) {
    try {
      return foreignObject.get();
    } catch (InputException e) {
      Build part = partFor(kernel);
      if (part.equals(this)) {
        throw e;
      }
      return EmulatorExecutor.load(name, peer.object(part.module(), part.irText(), gpu));
    }
  }

  private InputException error(String reason) {
    return new InputException(SourceLocation.startOf(name), reason);
  }
}
