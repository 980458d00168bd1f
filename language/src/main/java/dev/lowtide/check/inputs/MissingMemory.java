package dev.lowtide.check.inputs;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Edits IR whose functions reach memory in ways that no launch can give, so that one can. */
public final class MissingMemory {
  private MissingMemory() {}

  /** What {@link #supply} changes in a function, in words for the user; empty if nothing. */
  public static List<String> changesIn(IrFunction function, IrModule module, Gpu gpu) {
    List<String> changes = new ArrayList<>();
    if (UndefAddresses.areIn(function, gpu)) {
      changes.add("each undef address was given a place behind a new last parameter");
    }
    if (Descriptors.areIn(function, gpu)) {
      changes.add("each parameter that is a descriptor was made to describe a generated buffer");
    }
    if (LocalArguments.areIn(function)) {
      changes.add(
          "the local memory behind each parameter was given first values, in a new last one");
    }
    if (PrivateArguments.areIn(function)) {
      changes.add(
          "each pointer to private memory became a buffer that fills a variable, and keeps it");
    }
    return changes.isEmpty() || Wrappers.roots(module).contains(function) ? changes : List.of();
  }

  /** The text of {@code module}, with those changes in each function that nothing calls. */
  public static String supply(IrModule module, String source, Gpu gpu) {
    var text = new IrText(source);
    Set<CopyLoop> helpers = new LinkedHashSet<>();
    for (IrFunction root : Wrappers.roots(module)) {
      if (UndefAddresses.areIn(root, gpu)) {
        new UndefAddresses(text, gpu).edit(root);
      }
      if (Descriptors.areIn(root, gpu)) {
        Descriptors.edit(text, root);
      }
      if (LocalArguments.areIn(root)) {
        LocalArguments.edit(text, root);
        helpers.add(LocalArguments.FILL);
      }
      if (PrivateArguments.areIn(root)) {
        PrivateArguments.edit(text, root);
        helpers.add(PrivateArguments.FILL);
      }
    }
    return text
        + helpers.stream().map(loop -> "\n" + loop.definitions()).collect(Collectors.joining());
  }
}
