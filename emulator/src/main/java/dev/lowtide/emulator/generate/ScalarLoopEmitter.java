package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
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
