package dev.lowtide.ir.parser;

import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.IrFunction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The module's globals, functions and aliases, by name. */
final class Symbols {
  private final Cursor in;
  private final Map<String, GlobalVariable> globals = new LinkedHashMap<>();
  private final Map<String, IrFunction> functions = new LinkedHashMap<>();
  private final Set<IrFunction> onlyDeclared = new HashSet<>();
  private final Map<String, Integer> aliases = new HashMap<>();

  Symbols(Cursor in) {
    this.in = in;
  }

  void add(GlobalVariable global) {
    requireNew(global.name(), global.location());
    globals.put(global.name(), global);
  }

  void add(IrFunction function) {
    requireNew(function.name(), function.location());
    functions.put(function.name(), function);
  }

  /** Until the bodies have been read, a function cannot tell this itself. */
  void noteOnlyDeclared(IrFunction function) {
    onlyDeclared.add(function);
  }

  boolean isOnlyDeclared(IrFunction function) {
    return onlyDeclared.contains(function);
  }

  /** Notes an alias, whose typed target stands at the cursor. */
  void addAlias(String name, SourceLocation location) {
    requireNew(name, location);
    aliases.put(name, in.position());
  }

  /** The declaration of an intrinsic that the file calls without declaring it so. */
  IrFunction declare(IrFunction intrinsic) {
    StringBuilder key =
        new StringBuilder(intrinsic.name()).append(' ').append(intrinsic.returnType());
    intrinsic.parameters().forEach(parameter -> key.append(' ').append(parameter.type()));
    return functions.computeIfAbsent(key.toString(), _ -> intrinsic);
  }

  @Nullable GlobalVariable global(String name) {
    return globals.get(name);
  }

  @Nullable IrFunction function(String name) {
    return functions.get(name);
  }

  /** The token at which an alias's target stands. */
  @Nullable Integer alias(String name) {
    return aliases.get(name);
  }

  List<GlobalVariable> globals() {
    return List.copyOf(globals.values());
  }

  List<IrFunction> functions() {
    return List.copyOf(functions.values());
  }

  private void requireNew(String name, SourceLocation location) {
    if (globals.containsKey(name) || functions.containsKey(name) || aliases.containsKey(name)) {
      throw new InputException(location, "@" + name + " is defined twice");
    }
  }
}
