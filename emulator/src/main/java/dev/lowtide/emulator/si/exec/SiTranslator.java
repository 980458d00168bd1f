package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.elf.Image;
import dev.lowtide.emulator.engine.Exit;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.exec.FlowGraph.BasicBlock;
import dev.lowtide.emulator.si.isa.BufferOpcode;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import dev.lowtide.emulator.si.isa.DirectedOpcodes;
import dev.lowtide.emulator.si.isa.ExportOpcode;
import dev.lowtide.emulator.si.isa.LocalOpcode;
import dev.lowtide.emulator.si.isa.ScalarMemoryOpcode;
import dev.lowtide.emulator.si.isa.ScalarOpcode;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import dev.lowtide.emulator.tier.Routine;
import dev.lowtide.emulator.tier.Tier;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Translates a routine. An instruction that is illegal or unsupported stops the wave that comes to
 * it, and no other.
 */
final class SiTranslator {
  /** The place of bytes that are no instruction. */
  private record Undecoded(int offset) implements Site {
    @Override
    public int byteAddress() {
      return offset;
    }

    @Override
    public String describe() {
      return "0x%04x".formatted(offset);
    }

    @Override
    public List<String> mnemonics() {
      return List.of();
    }

    @Override
    public boolean usesLanes() {
      return false;
    }
  }

  private final KernelHeader header;
  private final long sectionAddress;
  private final Epilogue epilogue;
  private final MicrocodeBuilder builder;
  private final boolean heedsRounding;

  private SiTranslator(
      KernelHeader header,
      long sectionAddress,
      Epilogue epilogue,
      Tier tier,
      boolean heedsRounding) {
    this.heedsRounding = heedsRounding;
    this.epilogue = epilogue;
    this.header = header;
    this.sectionAddress = sectionAddress;
    builder = new MicrocodeBuilder(Context.file(header), tier == Tier.OBSERVED);
  }

  record Translation(Routine routine, List<String> hazards) {}

  /** Unless it {@code heedsRounding}, the code rounds to nearest whatever the mode is. */
  static Translation translate(
      Image.Piece section,
      int entry,
      KernelHeader header,
      Epilogue epilogue,
      Tier tier,
      boolean heedsRounding) {
    SiTranslator translator =
        new SiTranslator(header, section.address(), epilogue, tier, heedsRounding);
    FlowGraph graph = new FlowGraph(section.bytes(), entry, epilogue);
    for (BasicBlock block : graph.blocks()) {
      translator.builder.begin(block.start());
      try {
        translator.block(block, graph.outstandingAt(block));
      } catch (BadObjectException e) {
        translator.builder.unsupported(
            new Undecoded(block.start()), String.valueOf(e.getMessage()));
      }
    }
    return new Translation(new Routine(translator.builder.finish(entry), tier), Hazards.of(graph));
  }

  private void block(BasicBlock block, Outstanding outstanding) {
    for (Instruction instruction : block.instructions()) {
      Site site = new SiSite(instruction);
      boolean returns = instruction.offset() == epilogue.offset();
      if (!returns) {
        builder.instruction(site);
      }
      Optional<String> violation =
          OperandRules.violation(instruction, header).or(() -> outstanding.violation(instruction));
      if (violation.isPresent()) {
        builder.refuse(site, violation.get());
        return;
      }
      outstanding.advance(instruction);
      if (returns) {
        builder.action(
            instruction.sources().stream().map(Context::register).toList(),
            List.of(),
            wave -> wave.outlet.takeResult(wave));
      }
      builder.end(
          site,
          instruction(new Context(builder, header, instruction, site))
              .orElse(Exit.to(instruction.end())));
    }
    if (block.error() != null) {
      throw new BadObjectException(block.error());
    }
  }

  private void export(Instruction instruction) {
    String target = ExportOpcode.target(instruction.get(Instruction.Field.TARGET));
    Iterator<Location> sources = instruction.sources().iterator();
    for (int dword = 0; dword < 4; dword++) {
      if (instruction.exports(dword)) {
        builder.export(target, dword, Context.register(sources.next()));
      }
    }
  }

  private void vector(Context context, VectorOpcode opcode) {
    if (heedsRounding && DirectedOpcodes.lacks(opcode)) {
      Site site = context.site();
      builder.check(
          Mode.has(Mode.ROUNDING).not(),
          _ -> {
            throw new BadObjectException("unsupported rounding mode at " + site.describe());
          });
    }
    new VectorTranslator(
            context, heedsRounding ? DirectedOpcodes.operation(opcode) : opcode.operation())
        .translate();
  }

  private Optional<Exit> instruction(Context context) {
    switch (context.instruction().opcode()) {
      case ScalarOpcode opcode -> ScalarTranslator.arithmetic(context, opcode.operation);
      case ScalarMemoryOpcode opcode -> ScalarTranslator.memory(context, opcode);
      case VectorOpcode opcode -> vector(context, opcode);
      case BufferOpcode opcode -> new BufferTranslator(context, opcode).translate();
      case LocalOpcode opcode -> new LocalTranslator(context, opcode).translate();
      case ExportOpcode _ -> export(context.instruction());
      case ControlOpcode opcode -> {
        return new ControlTranslator(context).translate(opcode, sectionAddress);
      }
    }
    return Optional.empty();
  }
}
