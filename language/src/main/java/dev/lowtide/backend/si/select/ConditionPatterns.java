package dev.lowtide.backend.si.select;

import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.dag.nodes.floating.FloatClassNode;

/** Comparisons, and the choices that they make. */
final class ConditionPatterns {
  private ConditionPatterns() {}

  static void addTo(Patterns patterns) {
    patterns.add(
        SetConditionNode.class,
        node -> node.x().type() == ValueType.I32,
        (node, s) -> {
          if (s.isScalar(node)) {
            s.defineCondition(node.result(), s.inScc(node.result()));
          } else {
            s.define(
                node.result(),
                s.vector().compare(node.code(), s.floatSource(node.x()), s.floatSource(node.y())));
          }
        });
    patterns.both(
        SelectNode.class,
        (node, s) ->
            s.isScalar(node)
                ? s.out()
                    .scalar(
                        Opcode.S_CSELECT_B32,
                        s.source(node.ifTrue()),
                        s.source(node.ifFalse()),
                        s.inScc(node.condition()))
                : s.vector()
                    .select(
                        s.source(node.condition()),
                        s.source(node.ifTrue()),
                        s.source(node.ifFalse())));
    patterns.vector(
        FloatClassNode.class,
        (node, s) ->
            s.vector()
                .test(
                    node.x().bits() == 32 ? Opcode.V_CMP_CLASS_F32 : Opcode.V_CMP_CLASS_F64,
                    s.floatSource(node.x()),
                    Operand.Immediate.of(node.attributes())));
  }
}
