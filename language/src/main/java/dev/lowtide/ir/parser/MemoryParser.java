package dev.lowtide.ir.parser;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.MemoryAccess.Ordering;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.Alloca;
import dev.lowtide.ir.Operation.AtomicOpcode;
import dev.lowtide.ir.Operation.AtomicRmw;
import dev.lowtide.ir.Operation.CompareExchange;
import dev.lowtide.ir.Operation.Fence;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the instructions that allocate, touch or order memory. */
final class MemoryParser {
  private static final Map<String, Ordering> ORDERINGS = Cursor.keywords(Ordering.values());
  private static final Map<String, AtomicOpcode> ATOMICS = Cursor.keywords(AtomicOpcode.values());

  private final Cursor in;
  private final TypeParser types;
  private final Locals locals;

  MemoryParser(Cursor in, TypeParser types, Locals locals) {
    this.in = in;
    this.types = types;
    this.locals = locals;
  }

  Instruction parse(String name, SourceLocation location) {
    String opcode = in.word();
    in.skip();
    if (opcode.equals("alloca")) {
      return alloca(name, location);
    }
    boolean weak = opcode.equals("cmpxchg") && in.accept("weak");
    boolean atomic = !(opcode.equals("load") || opcode.equals("store")) || in.accept("atomic");
    boolean isVolatile = in.accept("volatile");
    List<IrValue> operands = new ArrayList<>(3);
    IrType type = IrType.VOID;
    Operation operation;
    switch (opcode) {
      case "load" -> {
        type = types.valueType();
        in.expect(',');
        operands(operands, 1);
        operation = new Load(access(type, atomic, isVolatile), List.of());
      }
      case "store" -> {
        operands(operands, 2);
        operation = new Store(access(operands.getFirst().type(), atomic, isVolatile));
      }
      case "atomicrmw" -> {
        AtomicOpcode update = in.expect(ATOMICS, "an atomic operation");
        type = operands(operands, 2);
        operation = new AtomicRmw(update, access(type, true, isVolatile));
      }
      case "cmpxchg" -> {
        IrType value = operands(operands, 3);
        requireAtomicWidth(value);
        type = new StructType(List.of(value, IrType.I1), false);
        String scope = scope();
        Ordering onSuccess = ordering();
        Ordering onFailure = ordering();
        operation =
            new CompareExchange(
                new MemoryAccess(alignment(), isVolatile, onSuccess, scope), onFailure, weak);
      }
      default -> {
        String scope = scope();
        operation = new Fence(ordering(), scope);
      }
    }
    return new Instruction(operation, type, operands, List.of(), name, location);
  }

  private Instruction alloca(String name, SourceLocation location) {
    in.accept("inalloca");
    IrType allocated = types.valueType();
    IrValue count = Constant.of(IrType.I32, 1);
    int alignment = 0;
    int space = AddressSpace.FLAT;
    while (!in.nextIs(TokenKind.METADATA) && in.accept(',')) {
      if (in.accept("align")) {
        alignment = in.alignment();
      } else if (in.accept("addrspace")) {
        space = types.addressSpace();
      } else {
        count = locals.value(types.valueType());
      }
    }
    return new Instruction(
        new Alloca(allocated, alignment),
        new PointerType(space),
        List.of(count),
        List.of(),
        name,
        location);
  }

  /** Reads {@code count} operands, and gives the type of the last. */
  private IrType operands(List<IrValue> operands, int count) {
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        in.expect(',');
      }
      operands.add(locals.value(types.valueType()));
    }
    return operands.getLast().type();
  }

  private MemoryAccess access(IrType type, boolean atomic, boolean isVolatile) {
    if (!atomic) {
      return new MemoryAccess(alignment(), isVolatile, Ordering.NOT_ATOMIC, "");
    }
    requireAtomicWidth(type);
    String scope = scope();
    Ordering ordering = ordering();
    return new MemoryAccess(alignment(), isVolatile, ordering, scope);
  }

  private void requireAtomicWidth(IrType type) {
    if (!type.isAggregate() && new DataLayout(Gpu.SI).bits(type) > 64) {
      throw in.unsupported("an atomic access of more than 64 bits");
    }
  }

  private String scope() {
    if (!in.accept("syncscope")) {
      return "";
    }
    in.expect('(');
    String scope = in.take(TokenKind.STRING, "a scope");
    in.expect(')');
    return scope;
  }

  private Ordering ordering() {
    if (in.at("not_atomic")) {
      throw in.expected("an atomic ordering");
    }
    return in.expect(ORDERINGS, "an atomic ordering");
  }

  private int alignment() {
    return in.acceptAfterComma("align") ? in.alignment() : 0;
  }
}
