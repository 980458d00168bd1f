package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.backend.r600.code.WriteOp;
import dev.lowtide.backend.r600.emit.Word;
import dev.lowtide.backend.r600.emit.WordEncoder;
import dev.lowtide.base.Gpu;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.Fetch;
import dev.lowtide.emulator.r600.decode.R600Function;
import dev.lowtide.emulator.r600.disasm.R600Text;
import dev.lowtide.tests.emulator.Llvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * LLVM has no assembler for R600, so llc's objects hold our encoder to account: what the emulator
 * decodes from them, by name and field, must encode to the same bytes.
 */
class R600EncodingTest {
  @TestFactory
  Stream<DynamicTest> ourEncoderReproducesLlcsBytes() throws IOException {
    return Stream.concat(Llvm.benchmarks().stream(), Llvm.piglit(Gpu.R600).stream())
        .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> reencode(file)));
  }

  /** Another test holds the disassembler to llc's text. */
  @TestFactory
  Stream<DynamicTest> ourAssemblyIsTheDisassemblyOfOurObject() throws IOException {
    return Corpus.of(Gpu.R600)
        .map(
            entry ->
                DynamicTest.dynamicTest(
                    entry.name(),
                    () -> {
                      MachineCode code = entry.compile(Gpu.R600);
                      Assertions.assertIterableEquals(
                          instructions(GpuObject.load(code.object()).disassemble()),
                          instructions(code.assembly().get()),
                          entry.name());
                    }));
  }

  private static List<String> instructions(String text) {
    return text.lines().filter(line -> line.matches("\t[^.;].*")).toList();
  }

  private static void reencode(Path source) throws IOException {
    ElfFile file = ElfFile.parse(Llvm.llc(source, Gpu.R600, "obj"));
    List<R600Function> kernels = R600Function.kernels(file);
    assertFalse(kernels.isEmpty());
    for (R600Function kernel : kernels) {
      byte[] section = file.sections().get(kernel.symbol().section()).bytes();
      ByteBuffer theirs =
          ByteBuffer.wrap(section, (int) kernel.symbol().value(), (int) kernel.symbol().size())
              .slice()
              .order(ByteOrder.LITTLE_ENDIAN);
      for (Word word : words(kernel.decode(section))) {
        for (long bits : WordEncoder.encode(word)) {
          assertEquals(
              Long.toHexString(theirs.getLong()),
              Long.toHexString(bits),
              () -> source.getFileName() + ": " + word);
        }
      }
      assertEquals(0, theirs.remaining(), source + " has bytes that were not decoded");
    }
  }

  private static List<Word> words(List<ControlFlow> program) {
    List<Word> words = new ArrayList<>();
    Map<Integer, List<Word>> clauses = new TreeMap<>();
    for (ControlFlow instruction : program) {
      words.add(word(instruction));
      if (instruction instanceof ControlFlow.Alu alu) {
        clauses.put(alu.address(), alu.groups().stream().flatMap(R600EncodingTest::words).toList());
      } else if (instruction instanceof ControlFlow.Flow flow
          && flow.opcode().startsFetchClause()) {
        clauses.put(
            flow.address(),
            flow.fetches().stream().map(fetch -> word((Fetch.Vertex) fetch)).toList());
      }
    }
    clauses.values().forEach(words::addAll);
    return words;
  }

  private static Word word(ControlFlow instruction) {
    List<String> text = List.of(R600Text.of(instruction).split(" "));
    return switch (instruction) {
      case ControlFlow.Alu alu ->
          new Word.AluClause(
              Word.ClauseKind.valueOf(text.getFirst()),
              alu.address(),
              alu.count() + 1,
              Stream.of(alu.kcache0(), alu.kcache1())
                  .map(window -> window.mode() == 0 ? -1 : 256 * window.bank() + window.line())
                  .toList());
      case ControlFlow.Flow flow ->
          new Word.Flow(
              Word.FlowKind.valueOf(text.getFirst()),
              flow.address(),
              flow.count() + flow.popCount());
      case ControlFlow.Rat rat ->
          new Word.Export(
              WriteOp.valueOf(text.get(1).replace("ATOMIC_", "")),
              rat.export().gpr(),
              rat.export().componentMask(),
              rat.export().indexGpr(),
              0,
              0,
              rat.returns(),
              rat.export().isAcknowledged(),
              rat.endsProgram());
      case ControlFlow.Output output ->
          new Word.Output(
              output.export().type(),
              output.arrayBase(),
              output.export().gpr(),
              output.selectors(),
              output.isDone(),
              output.endsProgram());
      case ControlFlow.Scratch _ -> throw new AssertionError("llc does not use scratch memory");
    };
  }

  private static Word word(Fetch.Vertex fetch) {
    Fetch.Result result = fetch.result();
    return new Word.Read(
        result.gpr(),
        result.selectors(),
        4 * fetch.index().gpr() + fetch.index().channel(),
        fetch.buffer() + (fetch.readsConstant() ? Task.Fetch.CONSTANTS : 0),
        fetch.offset(),
        0,
        result.components() * result.componentBits() / 8,
        result.isSigned());
  }

  private static Stream<Word> words(AluGroup group) {
    List<Integer> literals = group.literals();
    return Stream.concat(
        group.instructions().stream().map(R600EncodingTest::word),
        IntStream.range(0, literals.size() / 2)
            .mapToObj(
                pair -> new Word.Literals(literals.get(2 * pair), literals.get(2 * pair + 1))));
  }

  private static Word word(AluInstruction instruction) {
    AluInstruction.Common common = instruction.common();
    Word.Destination destination =
        instruction instanceof AluInstruction.Arithmetic alu
            ? new Word.Destination(
                alu.gpr(),
                common.channel(),
                alu.writes(),
                alu.isRelative(),
                alu.clamps(),
                alu.updatesExecMask(),
                alu.updatesPredicate())
            : new Word.Destination(0, common.channel(), false, false, false, false, false);
    List<Word.Source> sources =
        instruction.usedSources().stream()
            .map(
                source ->
                    new Word.Source(
                        source.selector(),
                        source.channel(),
                        source.isRelative(),
                        source.isNegated(),
                        source.isAbsolute()))
            .toList();
    return new Word.Slot(
        AluOp.valueOf(instruction.mnemonic().replace(" NON-IEEE", "")),
        destination,
        sources,
        common.bankSwizzle(),
        common.predicateSelect(),
        common.isLast());
  }
}
