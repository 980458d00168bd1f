package dev.lowtide.parser;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ParserMutationTest {
  private static final Pattern TOKEN = Pattern.compile("[-%@!#\\w.]+|\\s+|.");

  /** Whatever is accepted must also print as something that is accepted. */
  @Property(tries = 3000, seed = "1")
  void aMutantIsAcceptedOrRefusedWithItsPlace(@ForAll long seed) {
    String text = mutate(new Random(seed));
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

  private static String mutate(Random random) {
    String sample = random.nextInt(4) == 0 ? Samples.TYPED_POINTERS : Samples.OPAQUE_POINTERS;
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(sample).results().map(match -> match.group()).toList());
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(tokens.size());
      String other = tokens.get(random.nextInt(tokens.size()));
      switch (random.nextInt(6)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.add(at, other + " ");
        case 2 -> tokens.set(at, Character.toString(random.nextInt(256)));
        case 3 -> tokens.set(at, Long.toString(random.nextLong() >> random.nextInt(64)));
        default -> tokens.set(at, other);
      }
    }
    return String.join("", tokens);
  }
}
