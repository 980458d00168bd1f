package dev.lowtide.ir.parser;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrPrinter;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ParserMutationTest {

  /** Whatever is accepted must also print as something that is accepted. */
  @Property(tries = 3000, seed = "1")
  void aMutantIsAcceptedOrRefusedWithItsPlace(@ForAll long seed) {
    String text = Samples.mutant(new Random(seed));
    IrModule module;
    try {
      module = Parser.parse("a.ll", text);
    } catch (InputException refusal) {
      assertTrue(refusal.location().line() <= text.lines().count() + 1, refusal.getMessage());
      return;
    }
    for (IrFunction function : module.functions()) {
      if (function.unsupported() == null && !function.isDeclaration()) {
        assertEquals(
            function.blocks().size(), Verifier.verify(function.copy()).reversePostOrder().size());
      }
    }
    if (module.functions().stream().allMatch(function -> function.unsupported() == null)) {
      assertEquals(
          module.kernels().size(), Parser.parse("b.ll", IrPrinter.print(module)).kernels().size());
    }
  }
}
