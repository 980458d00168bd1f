package dev.lowtide.emulator.si.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.Isa;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.Resources;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.dispatch.Arguments;
import dev.lowtide.emulator.dispatch.Job;
import dev.lowtide.emulator.dispatch.KernelSet;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.elf.ElfFile.Symbol;
import dev.lowtide.emulator.elf.Image;
import dev.lowtide.emulator.memory.GlobalMemory;
import dev.lowtide.emulator.memory.Paging;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.SiShader;
import dev.lowtide.emulator.tier.Tier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** The kernels and shaders of an SI object, and the routines that have been translated for them. */
public final class SiKernels implements KernelSet {
  private record Kernel(KernelHeader header, long entry, long codeBytes) {}

  /**
   * A function is translated for each header that calls it, since the header decides which
   * registers exist.
   */
  private record Key(KernelHeader header, long address, Epilogue epilogue, Tier tier) {}

  private final Image image;
  private final List<String> names;
  private final boolean setsRounding;
  private final Map<String, Kernel> kernels = new LinkedHashMap<>();
  private final Map<String, SiShader> shaders = new LinkedHashMap<>();
  private final Map<Key, SiTranslator.Translation> routines = new ConcurrentHashMap<>();

  public SiKernels(ElfFile file) {
    image = new Image(file, new GlobalMemory(Paging.WIDE)::reserve);
    setsRounding =
        image.pieces().stream()
            .anyMatch(piece -> piece.isCode() && ControlTranslator.maySetRounding(piece.bytes()));
    for (Symbol symbol : file.codeSymbols(Symbol.KERNEL)) {
      Image.Piece section = image.pieceOf(symbol);
      KernelHeader header = KernelHeader.read(symbol.name(), section.bytes(), (int) symbol.value());
      kernels.put(
          symbol.name(),
          new Kernel(
              header,
              section.address() + symbol.value() + header.entry(),
              Math.max(0, symbol.size() - header.entry())));
    }
    SiShader.all(file).forEach(shader -> shaders.put(shader.symbol().name(), shader));
    names = Stream.concat(kernels.keySet().stream(), shaders.keySet().stream()).toList();
  }

  @Override
  public List<String> kernelNames() {
    return names;
  }

  @Override
  public Optional<Map<String, Integer>> shaderExports(String name) {
    return Optional.ofNullable(shaders.get(name))
        .map(shader -> shader.exports(image.pieceOf(shader.symbol()).bytes()));
  }

  private Kernel asKernel(SiShader shader, List<KernelArgument> arguments) {
    var mode = new Attachment.FloatMode(false, false);
    for (KernelArgument argument : arguments) {
      mode = argument instanceof Attachment.FloatMode given ? given : mode;
    }
    return new Kernel(
        shader.header(mode),
        image.pieceOf(shader.symbol()).address() + shader.symbol().value(),
        shader.symbol().size());
  }

  @Override
  public Resources resources(String name) {
    SiShader shader = shaders.get(name);
    Kernel kernel =
        shader == null ? requireNonNull(kernels.get(name)) : asKernel(shader, List.of());
    KernelHeader header = kernel.header;
    return new Resources(
        Isa.SI,
        header.sgprs(),
        header.vgprs(),
        header.localBytes(),
        header.privateBytes(),
        kernel.codeBytes);
  }

  @Override
  public KernelModel model(String name) {
    Kernel kernel = kernels.get(name);
    if (kernel == null) {
      throw new BadObjectException(name + " is a shader");
    }
    Job job = prepare(name, LaunchGrid.linear(1, 1), List.of(), Tier.EVALUATOR);
    return ((SiJob) job)
        .model(KernelModel.Section.of(image, image.codeAt(kernel.entry).orElseThrow()));
  }

  @Override
  public Job prepare(String name, LaunchGrid grid, List<KernelArgument> arguments, Tier tier) {
    SiShader shader = shaders.get(name);
    Kernel kernel =
        shader == null ? requireNonNull(kernels.get(name)) : asKernel(shader, arguments);
    KernelHeader header = kernel.header;
    var layout =
        new Arguments(
            Paging.WIDE,
            image,
            Math.max(header.localBytes(), shader == null ? 0 : image.localBytes()),
            grid,
            arguments);
    Epilogue epilogue =
        shader == null ? Epilogue.NONE : Epilogue.of(shader, layout.attachments().resultFields());
    // A call comes back to an address within the shader.
    LongPredicate isOwn =
        address ->
            shader != null
                && address >= kernel.entry
                && address - kernel.entry <= shader.symbol().size();
    return new SiJob(
        header,
        shader,
        grid,
        layout,
        kernel.entry,
        address ->
            routines.computeIfAbsent(
                new Key(header, address, isOwn.test(address) ? epilogue : Epilogue.NONE, tier),
                key -> translate(name, key)));
  }

  private SiTranslator.Translation translate(String kernel, Key key) {
    image
        .undefinedAt(key.address)
        .ifPresent(
            name -> {
              throw new BadObjectException(
                  "kernel " + kernel + " calls " + name + ", which the object does not define");
            });
    // A shader that returns its inputs has no instructions, and may lie at the very end of the
    // code.
    SiShader shader = key.epilogue.equals(Epilogue.NONE) ? null : shaders.get(kernel);
    Image.Piece section =
        (shader == null ? image.codeAt(key.address) : Optional.of(image.pieceOf(shader.symbol())))
            .filter(_ -> key.address % 4 == 0)
            .orElseThrow(
                () ->
                    new GpuFault(
                        GpuFault.Kind.OUT_OF_BOUNDS,
                        "kernel %s jumps to 0x%x, where there is no instruction"
                            .formatted(kernel, key.address)));
    return SiTranslator.translate(
        section,
        (int) (key.address - section.address()),
        key.header,
        key.epilogue,
        key.tier,
        setsRounding || (key.header.mode() & Mode.ROUNDING) != 0);
  }
}
