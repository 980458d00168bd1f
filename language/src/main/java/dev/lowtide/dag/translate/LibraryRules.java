package dev.lowtide.dag.translate;

import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.floating.AngleNode;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.library.Library;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The legalizer's last resort: it inlines a routine of the library. These routines are one block of
 * arithmetic.
 */
public final class LibraryRules {
  private static final Set<ElementaryNode.Kind> ROUTINES =
      EnumSet.of(ElementaryNode.Kind.ASIN, ElementaryNode.Kind.ACOS, ElementaryNode.Kind.TANH);

  private LibraryRules() {}

  @Rule(
      on = Request.LIBRARY_CALL,
      name = "library.elementary",
      identity = "asin and acos are angles, and tanh is sinh / cosh")
  static @Nullable Value elementary(ElementaryNode node, Builder b) {
    return ROUTINES.contains(node.attributes())
        ? inline(node.attributes().name().toLowerCase(Locale.ROOT), node, b)
        : null;
  }

  @Rule(
      on = Request.LIBRARY_CALL,
      name = "library.atan2",
      identity = "atan2(y, x) is atan |y / x|, turned into the point's quadrant")
  static Value angle(AngleNode node, Builder b) {
    return inline("atan2", node, b);
  }

  private static Value inline(String name, DagNode node, Builder b) {
    IrFunction routine = Library.routine(name, new IrType.FloatType(node.bits()));
    var translation = new Translation(b, routine, List.of(), false);
    routine
        .parameters()
        .forEach(parameter -> translation.define(parameter, node.operand(parameter.index())));
    List<Instruction> body = routine.entry().instructions();
    body.subList(0, body.size() - 1).forEach(new InstructionTranslator(translation)::translate);
    return translation.value(body.getLast().operand(0));
  }
}
