package dev.lowtide.check.inputs;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Reach;
import dev.lowtide.ir.Shaders;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Gives memory to the loads and stores whose address is {@code undef} or poison.
 *
 * <p>LLVM's tests use such a store to keep a value alive. It is undefined behaviour, but a compiler
 * cannot tell what is right without choosing some address. Here each access gets a place of its own
 * behind a new last parameter, so the values can be compared.
 */
final class UndefAddresses {
  private static final Pattern POINTER =
      Pattern.compile("\\b(ptr(?: +addrspace\\(\\d+\\))?) +(undef|poison)\\b");

  /** The place that is reserved behind the base of a {@code getelementptr}. */
  private static final int INDEXED_BYTES = 256;

  private final IrText text;
  private final DataLayout layout;

  UndefAddresses(IrText text, Gpu gpu) {
    this.text = text;
    this.layout = new DataLayout(gpu);
  }

  static boolean areIn(IrFunction function, Gpu gpu) {
    // R600's shaders take no pointers.
    return !(function.isShader() && gpu == Gpu.R600)
        && Reach.instructions(function).anyMatch(user -> addressOf(user).isPresent());
  }

  /** The address of an access, if it is undefined and in memory that a launch can give. */
  private static Optional<IrValue> addressOf(Instruction user) {
    Optional<IrValue> address =
        switch (user.operation()) {
          case Operation.Store _ -> Optional.of(user.operand(1));
          case Operation.Load _,
              Operation.AtomicRmw _,
              Operation.CompareExchange _,
              Operation.GetElementPtr _ ->
              Optional.of(user.operand(0));
          default -> Optional.empty();
        };
    return address.filter(
        value ->
            (value instanceof Constant.Undef || value instanceof Constant.Poison)
                && Shaders.takesMemory(value.type()));
  }

  void edit(IrFunction function) {
    List<Instruction> users =
        Reach.instructions(function).filter(user -> addressOf(user).isPresent()).toList();
    long stride = users.stream().mapToLong(this::room).max().orElseThrow();
    boolean hasIds = new ParameterUse(function).dimensions() > 0;
    Set<String> parameters = new LinkedHashSet<>();
    for (int index = 0; index < users.size(); index++) {
      Instruction user = users.get(index);
      var type = (IrType.PointerType) addressOf(user).orElseThrow().type();
      String base = type + " %undef.in." + type.addressSpace();
      String own = "%undef.at." + index;
      List<MatchResult> found = text.find(POINTER, user);
      if (!found.isEmpty()) {
        MatchResult address =
            user.operation() instanceof Operation.Store ? found.getLast() : found.getFirst();
        parameters.add(base);
        String id = hasIds ? own + ".id = call i32 @llvm.amdgcn.workitem.id.x() " : "";
        String step =
            "%s = getelementptr [%d x [%d x i8]], %s, i32 %s, i32 %d "
                .formatted(own, users.size(), stride, base, hasIds ? own + ".id" : "0", index);
        text.insertBefore(user, id + step);
        text.replace(address.start(2), address.end(2), own);
      }
    }
    if (!parameters.isEmpty()) {
      text.addParameters(function, String.join(", ", parameters));
    }
  }

  /** A power of two that holds the access, and is at least the alignment that it promises. */
  private long room(Instruction user) {
    long bytes =
        switch (user.operation()) {
          case Operation.Store store ->
              Math.max(layout.allocationSize(user.operand(0).type()), store.access().alignment());
          case Operation.Load load ->
              Math.max(layout.allocationSize(user.type()), load.access().alignment());
          case Operation.GetElementPtr _ -> INDEXED_BYTES;
          default -> Long.BYTES;
        };
    return Long.highestOneBit(2 * Math.max(bytes, Integer.BYTES) - 1);
  }
}
