package dev.lowtide.ir.parser;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation.Freeze;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The names of one function's values and blocks, which may be used before they are defined. */
final class Locals {
  /** Something that has been used, at a token, but not yet defined. */
  private record Awaited<T>(T standIn, int firstUse) {}

  private final Cursor in;
  private final ConstantParser constants;
  private final Map<String, IrValue> values = new HashMap<>();
  private final Map<String, BasicBlock> blocks = new HashMap<>();
  private final Map<String, Awaited<Instruction>> awaitedValues = new LinkedHashMap<>();
  private final Map<String, Awaited<BasicBlock>> awaitedBlocks = new LinkedHashMap<>();
  private final Map<IrValue, IrValue> replacements = new HashMap<>();
  private long nextNumber;

  Locals(Cursor in, ConstantParser constants) {
    this.in = in;
    this.constants = constants;
  }

  /** The name of the next value or block that the text leaves unnamed. */
  String nextNumber() {
    return Long.toString(nextNumber);
  }

  /** Reads a value that must have the given type. */
  IrValue value(IrType type) {
    if (!in.at(TokenKind.LOCAL)) {
      return constants.constant(type);
    }
    int use = in.position();
    String name = in.take(TokenKind.LOCAL, "a value");
    IrValue value = values.get(name);
    if (value == null) {
      value =
          awaitedValues
              .computeIfAbsent(
                  name, _ -> new Awaited<>(Instruction.of(new Freeze(), type, in.location()), use))
              .standIn();
    }
    if (!value.type().equals(type)) {
      throw mismatch(use, name, value.type(), type);
    }
    return value;
  }

  /** Reads the name of a block. */
  BasicBlock block() {
    int use = in.position();
    String name = in.take(TokenKind.LOCAL, "a block");
    BasicBlock block = blocks.get(name);
    return block != null
        ? block
        : awaitedBlocks
            .computeIfAbsent(name, _ -> new Awaited<>(new BasicBlock(name), use))
            .standIn();
  }

  void define(String name, IrValue value, int token) {
    claim(name, token);
    values.put(name, value);
    Awaited<Instruction> awaited = awaitedValues.remove(name);
    if (awaited != null) {
      if (!awaited.standIn().type().equals(value.type())) {
        throw mismatch(awaited.firstUse(), name, value.type(), awaited.standIn().type());
      }
      replacements.put(awaited.standIn(), value);
    }
  }

  BasicBlock defineBlock(String name, int token) {
    claim(name, token);
    Awaited<BasicBlock> awaited = awaitedBlocks.remove(name);
    BasicBlock block = awaited != null ? awaited.standIn() : new BasicBlock(name);
    blocks.put(name, block);
    return block;
  }

  /** Puts each value in the place of its stand-in, and forgets the names. */
  void resolve(IrFunction function) {
    requireNone(awaitedValues, "value");
    requireNone(awaitedBlocks, "block");
    if (!replacements.isEmpty()) {
      for (BasicBlock block : function.blocks()) {
        for (Instruction instruction : block.instructions()) {
          instruction
              .operands()
              .replaceAll(
                  old -> old instanceof Instruction ? replacements.getOrDefault(old, old) : old);
        }
      }
    }
    values.clear();
    blocks.clear();
    replacements.clear();
  }

  private <T> void requireNone(Map<String, Awaited<T>> awaited, String what) {
    if (!awaited.isEmpty()) {
      var first = awaited.entrySet().iterator().next();
      throw in.errorAt(first.getValue().firstUse(), "no " + what + " is named %" + first.getKey());
    }
  }

  private void claim(String name, int token) {
    if (values.containsKey(name) || blocks.containsKey(name)) {
      throw in.errorAt(token, "%" + name + " is defined twice");
    }
    if (name.length() < 18 && Cursor.isDigits(name, 0)) {
      nextNumber = Long.parseLong(name) + 1;
    }
  }

  private InputException mismatch(int token, String name, IrType actual, IrType expected) {
    return in.errorAt(
        token, "%" + name + " has the type " + actual + ", but " + expected + " is expected");
  }
}
