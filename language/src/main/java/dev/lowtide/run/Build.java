package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.Launch;
import dev.lowtide.parser.Parser;
import dev.lowtide.reference.ReferenceInterpreter;
import dev.lowtide.tools.Clang;
import dev.lowtide.tools.Llc;
import dev.lowtide.tools.Toolchain;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program for one GPU: its IR, its machine code and its executors, each made on demand. */
public final class Build {
  public static final String OUR_COMPILER = "lowtide";

  private final Source source;
  private final Gpu gpu;
  private final @Nullable Llc llc;
  private final String name;
  private final SourceLines sourceLines;
  private final Once<Source.Ir> ir;
  private final Once<IrModule> module;
  private final Once<GpuObject> llcObject;
  private final Map<String, Once<GpuObject>> ourObjects = new ConcurrentHashMap<>();

  Build(Source source, Gpu gpu, String compiler, List<String> clangOptions) {
    this.source = source;
    this.gpu = gpu;
    this.name =
        switch (source) {
          case Source.Ir text -> text.name();
          case Source.OpenCl program -> UserFiles.nameOf(program.file());
          case Source.MachineCode code -> code.name();
        };
    if (source instanceof Source.MachineCode code && EmulatorExecutor.gpuOf(code.object()) != gpu) {
      throw error(
          "the object is for "
              + EmulatorExecutor.gpuOf(code.object()).id()
              + ", not for "
              + gpu.id());
    }
    this.llc = compiler.equals(OUR_COMPILER) ? null : Llc.named(compiler, name);
    this.sourceLines = new SourceLines(name, () -> translate(withLineTables(clangOptions)));
    this.ir = new Once<>(() -> translate(clangOptions));
    this.module = new Once<>(() -> Parser.parse(ir.get().name(), ir.get().text()));
    this.llcObject = new Once<>(() -> EmulatorExecutor.load(name, object()));
  }

  private static List<String> withLineTables(List<String> options) {
    return Stream.concat(Stream.of("-gline-tables-only"), options.stream()).toList();
  }

  private Source.Ir translate(List<String> clangOptions) {
    return switch (source) {
      case Source.Ir text -> text;
      case Source.OpenCl program ->
          new Source.Ir(
              SourceLines.irName(name),
              Clang.compile(program.file(), program.text(), gpu, clangOptions));
      case Source.MachineCode _ ->
          throw error("an object has no IR; it can only be disassembled, or run on the emulator");
    };
  }

  public Gpu gpu() {
    return gpu;
  }

  /** Whether a failure to build is the program's own, and not for want of clang or libclc. */
  public boolean hasItsTools() {
    return !(source instanceof Source.OpenCl)
        || (Toolchain.Tool.CLANG.find().isPresent() && Toolchain.findLibclc(gpu).isPresent());
  }

  public boolean usesLlc() {
    return llc != null;
  }

  /** Runs {@code job}, and moves the places in its errors from clang's IR to the OpenCL source. */
  public <T> T withSourceLines(Supplier<T> job) {
    try {
      return job.get();
    } catch (InputException e) {
      throw sourceLines.translate(e);
    } catch (KernelFault e) {
      throw new KernelFault(e.kind(), sourceLines.translate(String.valueOf(e.getMessage())));
    }
  }

  /** Moves the places in a message from clang's IR to the OpenCL source. */
  public String atSourceLines(String message) {
    return sourceLines.translate(message);
  }

  public String irText() {
    return ir.get().text();
  }

  public IrModule module() {
    return module.get();
  }

  public String dagText() {
    return BackEnd.dagText(module(), gpu);
  }

  public String assembly() {
    return llc != null ? llc.assembly(module(), irText(), gpu) : BackEnd.assembly(module(), gpu);
  }

  public byte[] object() {
    return llc != null ? llc.object(module(), irText(), gpu) : BackEnd.object(module(), gpu);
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
    if (launch.unsupported() != null) {
      throw new InputException(launch.location(), launch.unsupported() + " are not supported");
    }
    if (source instanceof Source.MachineCode code) {
      return new BoundLaunch(launch, choose(launch, code.object().kernelNames()), null, gpu);
    }
    String kernel = choose(launch, module().kernels().stream().map(IrFunction::name).toList());
    return new BoundLaunch(launch, kernel, module().function(kernel).orElseThrow(), gpu);
  }

  private static String choose(Launch launch, List<String> kernels) {
    String wanted = launch.kernel();
    if (wanted != null ? kernels.contains(wanted) : kernels.size() == 1) {
      return wanted != null ? wanted : kernels.getFirst();
    }
    if (kernels.isEmpty()) {
      throw new InputException(launch.location(), "the program has no kernel");
    }
    String known =
        String.join(", ", kernels.subList(0, Math.min(kernels.size(), 10)))
            + (kernels.size() > 10 ? ", ..." : "");
    throw new InputException(
        launch.location(),
        (wanted != null
                ? "no kernel is named '" + wanted + "'"
                : "choose a kernel with --kernel or kernel_name")
            + "; the program has "
            + known);
  }

  public ReferenceInterpreter onReference(String kernel) {
    return new ReferenceInterpreter(module(), kernel, gpu);
  }

  /** The DAG after its last phase. */
  public KernelExecutor onDag(String kernel) {
    return BackEnd.dagExecutors(module(), kernel, gpu).lastEntry().getValue().get();
  }

  /** The DAG after each phase, in order, under the phase's name. */
  public SequencedMap<String, Supplier<KernelExecutor>> onDagPhases(String kernel) {
    return BackEnd.dagExecutors(module(), kernel, gpu);
  }

  public KernelExecutor onEmulator(String kernel) {
    return new EmulatorExecutor(name, objectWith(kernel), kernel);
  }

  /** Our compiler takes one kernel at a time, so one that it refuses does not stop the others. */
  private GpuObject objectWith(String kernel) {
    if (source instanceof Source.MachineCode code) {
      return code.object();
    }
    if (llc != null) {
      return llcObject.get();
    }
    return ourObjects
        .computeIfAbsent(
            kernel,
            _ ->
                new Once<>(
                    () -> EmulatorExecutor.load(name, BackEnd.object(module(), kernel, gpu))))
        .get();
  }

  private InputException error(String reason) {
    return new InputException(SourceLocation.startOf(name), reason);
  }
}
