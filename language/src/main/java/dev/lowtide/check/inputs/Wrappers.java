package dev.lowtide.check.inputs;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Kernels that call plain functions. Argument 0 of such a kernel is a buffer for the result, and
 * the function's own follow. A value comes from a buffer, so that it lies in a vector register.
 * Last comes a buffer for each pointer to local memory.
 */
public final class Wrappers {
  private static final String ID = "llvm.amdgcn.workitem.id.x";
  private static final String BARRIER = "llvm.amdgcn.s.barrier";
  private static final SortedMap<String, String> DECLARATIONS =
      new TreeMap<>(Map.of(ID, "declare i32 @%s()\n", BARRIER, "declare void @%s()\n"));
  private static final String BUFFER = "ptr addrspace(1)";

  /** How much memory stands behind a private pointer of unknown type. */
  private static final String PRIVATE_OBJECT = "[64 x i32]";

  /** How much of the local memory behind a pointer is filled before the call, and kept after it. */
  private static final int WATCHED_LOCAL_BYTES = 256;

  private final IrFunction function;
  private final StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();
  private final StringJoiner parameters = new StringJoiner(", ");

  private Wrappers(IrFunction function) {
    this.function = function;
  }

  /**
   * The functions to check on their own: the kernels and shaders, and the others that nothing
   * calls.
   */
  public static List<IrFunction> roots(IrModule module) {
    Set<IrFunction> called =
        module.functions().stream()
            .flatMap(caller -> Reach.callees(caller).filter(callee -> !callee.equals(caller)))
            .collect(Collectors.toSet());
    return module.functions().stream()
        .filter(
            function ->
                !function.isDeclaration() && (function.isEntry() || !called.contains(function)))
        .toList();
  }

  /** The name of the kernel that runs a function. */
  public static String kernelOf(IrFunction function) {
    return function.isEntry() ? function.name() : function.name() + ".in.a.kernel";
  }

  /** Why no kernel can call a plain function, if so. */
  public static Optional<InputException> obstacle(IrFunction function) {
    if (function.unsupported() != null) {
      return Optional.of(function.unsupported());
    }
    return function.callingConvention().startsWith("amdgpu_cs_")
        ? Optional.of(
            new InputException(
                function.location(), function + " has a calling convention that is not supported"))
        : Optional.empty();
  }

  /** The text to append to a module's for kernels around these plain functions. */
  public static String around(List<IrFunction> functions, IrModule module) {
    StringBuilder text = new StringBuilder("\n");
    functions.forEach(function -> text.append(new Wrappers(function).kernel()));
    DECLARATIONS.forEach(
        (name, declaration) ->
            text.append(module.function(name).isPresent() ? "" : declaration.formatted(name)));
    return text.toString();
  }

  private String kernel() {
    // Several work-items would race for the memory that the function is given.
    boolean sharesMemory =
        Reach.functions(function).stream()
            .flatMap(Reach::instructions)
            .flatMap(instruction -> instruction.operands().stream())
            .anyMatch(operand -> operand.type().scalar() instanceof IrType.PointerType);
    boolean readsIds = new ParameterUse(function).dimensions() > 0;
    before.append(
        sharesMemory && !readsIds ? "  %id = add i32 0, 0\n" : "  %id = call i32 @" + ID + "()\n");
    parameters.add(BUFFER + " %results");
    String arguments =
        function.parameters().stream().map(this::argument).collect(Collectors.joining(", "));
    watchLocalMemory();
    String call = "call" + Syntax.head(function) + "(" + arguments + ")\n";
    IrType result = function.returnType();
    if (result.equals(IrType.VOID)) {
      before.append("  ").append(call);
    } else {
      before.append("  %result = ").append(call);
      before.append(
          "  %%place = getelementptr %s, %s %%results, i32 %%id\n".formatted(result, BUFFER));
      before.append("  store %s %%result, %s %%place\n".formatted(result, BUFFER));
    }
    return "define amdgpu_kernel void %s(%s) %s {\n%s%s  ret void\n}\n"
        .formatted(Syntax.global(kernelOf(function)), parameters, denormalModes(), before, after);
  }

  /** A caller could have written that memory, and could read it. Work-item 0 does both. */
  private void watchLocalMemory() {
    List<Parameter> pointers =
        function.parameters().stream()
            .filter(
                parameter -> parameter.type().equals(new IrType.PointerType(AddressSpace.LOCAL)))
            .toList();
    if (pointers.isEmpty()) {
      return;
    }
    pointers.forEach(pointer -> parameters.add(BUFFER + " %argument" + pointer.index()));
    String barrier = "  call void @" + BARRIER + "()\n";
    before.append(copyLoop("fill", pointers, true)).append(barrier);
    after.append(barrier).append(copyLoop("keep", pointers, false));
  }

  /** A loop, since llc runs out of R600's registers if all the dwords are loaded at once. */
  private static String copyLoop(String name, List<Parameter> pointers, boolean isInward) {
    StringBuilder body = new StringBuilder();
    for (Parameter pointer : pointers) {
      String given = "%argument" + pointer.index();
      String dword = given + "." + name;
      String place = "  %s = getelementptr i32, %s %s, i32 %%%s.index\n";
      body.append(place.formatted(dword + ".outer", BUFFER, given, name));
      body.append(place.formatted(dword + ".inner", pointer.type(), given + ".value", name));
      String outer = BUFFER + " " + dword + ".outer";
      String inner = pointer.type() + " " + dword + ".inner";
      body.append(copy("i32", isInward ? outer : inner, dword, isInward ? inner : outer));
    }
    int bytes = Math.min(WATCHED_LOCAL_BYTES, LaunchGenerator.LOCAL_BYTES / pointers.size());
    return """
      br label %%NAME.start
    NAME.start:
      %%NAME.first = icmp eq i32 %%id, 0
      br i1 %%NAME.first, label %%NAME, label %%NAME.end
    NAME:
      %%NAME.index = phi i32 [ 0, %%NAME.start ], [ %%NAME.next, %%NAME ]
    %s  %%NAME.next = add i32 %%NAME.index, 1
      %%NAME.more = icmp ult i32 %%NAME.next, %d
      br i1 %%NAME.more, label %%NAME, label %%NAME.end
    NAME.end:
    """
        .formatted(body, bytes / 16 * 4)
        .replace("NAME", name);
  }

  private static String copy(String type, String from, String name, String to) {
    return "  %s = load %s, %s\n  store %s %s, %s\n".formatted(name, type, from, type, name, to);
  }

  private String denormalModes() {
    return function.attributes().entrySet().stream()
        .filter(attribute -> attribute.getKey().startsWith("denormal-fp-math"))
        .map(
            attribute ->
                Syntax.quote(attribute.getKey()) + "=" + Syntax.quote(attribute.getValue()))
        .collect(Collectors.joining(" "));
  }

  private String argument(Parameter parameter) {
    String given = "%argument" + parameter.index();
    String made = given + ".value";
    int space =
        parameter.type() instanceof IrType.PointerType pointer ? pointer.addressSpace() : -1;
    switch (space) {
      case -1 -> {
        parameters.add(BUFFER + " " + given);
        before.append(
            "  %s.place = getelementptr %s, %s %s, i32 %%id\n"
                .formatted(given, parameter.type(), BUFFER, given));
        before.append(
            "  %s = load %s, %s %s.place\n".formatted(made, parameter.type(), BUFFER, given));
      }
      case AddressSpace.FLAT -> {
        parameters.add(BUFFER + " " + given);
        before.append("  %s = addrspacecast %s %s to ptr\n".formatted(made, BUFFER, given));
      }
      case AddressSpace.PRIVATE -> {
        parameters.add(BUFFER + " " + given);
        String buffer = BUFFER + " " + given + ".place";
        String slot = parameter.type() + " " + made;
        Object type =
            Objects.<Object>requireNonNullElse(parameter.attributes().pointee(), PRIVATE_OBJECT);
        before.append("  %s = alloca %s, align 64, addrspace(5)\n".formatted(made, type));
        before.append(
            "  %s.place = getelementptr %s, %s %s, i32 %%id\n"
                .formatted(given, type, BUFFER, given));
        before.append(copy(type.toString(), buffer, given + ".old", slot));
        after.append(copy(type.toString(), slot, given + ".new", buffer));
      }
      default -> parameters.add(parameter.type() + " " + made);
    }
    return parameter.type() + Syntax.attributes(parameter.attributes()) + " " + made;
  }
}
