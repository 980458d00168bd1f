package dev.lowtide.reference;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.ir.parser.Samples;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReferenceMutationTest {
  /** What the verifier accepts runs, is refused or faults; it never ends in any other exception. */
  @Property(tries = 3000, seed = "2")
  void aMutantNeverCrashesTheInterpreter(@ForAll long seed) {
    try {
      IrModule module = Parser.parse("a.ll", Samples.mutant(new Random(seed)));
      for (IrFunction kernel : module.kernels()) {
        List<Argument> arguments =
            kernel.parameters().stream().map(ReferenceMutationTest::argumentFor).toList();
        Grid grid = new Grid(1, new Size3(4, 1, 1), new Size3(2, 1, 1), Size3.ZERO);
        ReferenceResult result =
            new ReferenceInterpreter(module, kernel, seed % 2 == 0 ? Gpu.SI : Gpu.R600)
                .observe(grid, arguments, new RunOptions(1, 1000, seed % 3 != 0));
        assertInstanceOf(Comparison.Match.class, result.compare(result.arguments()));
      }
    } catch (InputException | KernelFault refusal) {
      assertTrue(
          refusal.getMessage().contains("a.ll") || refusal.getMessage().contains("IR line"),
          refusal.getMessage());
    }
  }

  private static Argument argumentFor(Parameter parameter) {
    return parameter.type() instanceof PointerType && parameter.attributes().pointee() == null
        ? new Argument.Buffer(new byte[64])
        : new Argument.ByValue(new byte[4], 4);
  }
}
