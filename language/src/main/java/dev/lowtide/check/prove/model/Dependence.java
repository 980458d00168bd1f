package dev.lowtide.check.prove.model;

import dev.lowtide.term.Bits;
import java.util.HashMap;
import java.util.Map;

/** Which terms are made from one of some variables. A variable is added before it is used. */
public final class Dependence {
  private final Map<Bits, Boolean> known = new HashMap<>();

  public Bits add(Bits variable) {
    known.put(variable, true);
    return variable;
  }

  public boolean of(Bits term) {
    Boolean depends = known.get(term);
    if (depends == null) {
      depends = false;
      for (Bits operand : term.operands()) {
        depends = depends || of(operand);
      }
      known.put(term, depends);
    }
    return depends;
  }
}
