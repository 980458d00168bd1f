package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.call;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;

/** Emits a loop that takes one lane at a time. */
final class ScalarLoopEmitter extends LoopEmitter {
  ScalarLoopEmitter(CodeBuilder code, Constants constants, Schedule schedule, Loop loop) {
    super(code, constants, schedule, loop);
  }

  @Override
  int width() {
    return 1;
  }

  @Override
  void define(Expression e) {
    scalars.define(e);
  }

  @Override
  void load(Sort sort, int array, int start) {
    code.aload(array);
    pushIndex(start);
    code.arrayLoad(array == LONGS ? TypeKind.LONG : TypeKind.INT);
    scalars.fromBits(sort);
  }

  @Override
  void store(Expression value, int array, int start, boolean keepsInactive) {
    code.aload(array);
    pushIndex(start);
    scalars.push(value);
    scalars.toBits(value.sort());
    code.arrayStore(array == LONGS ? TypeKind.LONG : TypeKind.INT);
  }

  @Override
  void pushMemory(Move move, int mapping) {
    code.aload(mapping);
    scalars.pushOffset(move.target.base(), mapping);
  }

  @Override
  void load(Move.Part part) {
    pushPlace(part.load(), 4 * part.index());
    code.loadConstant(part.load().access.size());
    call(code, Mapping.class, "get", int.class, int.class, int.class);
  }

  @Override
  void store(Move store) {
    for (int part = 0; part < store.data.size(); part++) {
      pushPlace(store, 4 * part);
      code.loadConstant(store.access.size());
      scalars.push(store.data.get(part));
      call(code, Mapping.class, "put", void.class, int.class, int.class, int.class);
    }
  }

  @Override
  void pushPatterned(Expression base, int[] offsets) {
    constants.push(code, offsets, int[].class);
    code.iload(lane).iaload();
    scalars.push(base);
    code.iadd();
  }

  @Override
  void pushLaneBit(Expression mask) {
    scalars.push(mask);
    code.iload(lane).lushr().l2i().iconst_1().iand();
  }

  @Override
  void pushBits(Expression truth) {
    scalars.push(truth);
    code.i2l();
  }
}
