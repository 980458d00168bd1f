package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.describe;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.trace.Trace;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Makes the class of a trace. Nothing else refers to the class, so it is freed with the code that
 * uses it.
 */
public final class Generator {

  private final Trace trace;
  private final Schedule schedule;
  private final boolean usesVectors;
  private final @Nullable Generated fallback;
  private final ClassDesc self;
  private final Constants constants;
  private Object[] classData = {};

  private Generator(Trace trace, @Nullable Generated fallback) {
    this.trace = trace;
    this.fallback = fallback;
    usesVectors = fallback != null;
    schedule = new Schedule(trace, usesVectors ? VectorApi.width() : 1);
    self =
        ClassDesc.of(Generator.class.getPackageName(), usesVectors ? "VectorTrace" : "ScalarTrace");
    constants = new Constants(self);
  }

  public static Generated scalar(Trace trace) {
    return generate(new Generator(trace, null));
  }

  /**
   * {@link VectorApi#isUsable} must hold. The trace's scalar code takes the waves for which a
   * vector would reach outside the memory.
   */
  public static Generated vector(Trace trace, Generated scalar) {
    return generate(new Generator(trace, scalar));
  }

  private static Generated generate(Generator generator) {

    byte[] bytes = ClassFile.of().build(generator.self, generator::build);
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(bytes, generator.classData, true)
          .lookupClass()
          .asSubclass(Generated.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a generated class cannot be used", e);
    }
  }

  private void build(ClassBuilder builder) {
    builder.withFlags(ClassFile.ACC_FINAL).withSuperclass(describe(Generated.class));
    builder.withMethodBody(
        INIT_NAME,
        MTD_void,
        ClassFile.ACC_PUBLIC,
        code ->
            code.aload(0).invokespecial(describe(Generated.class), INIT_NAME, MTD_void).return_());
    builder.withMethodBody(
        "run",
        Constants.signature(int.class, Wave.class),
        ClassFile.ACC_PUBLIC,
        code -> new TraceEmitter(code, constants, trace, schedule, fallback).emit());
    for (Loop loop : schedule.loops()) {
      builder.withMethodBody(
          schedule.name(loop),
          loop.signature(),
          ClassFile.ACC_STATIC,
          code -> {
            if (loop.usesVectors) {
              VectorLoopEmitter.emit(code, constants, schedule, loop);
            } else {
              new ScalarLoopEmitter(code, constants, schedule, loop).emit();
            }
          });
    }
    if (usesVectors) {
      builder.withMethodBody("rehearse", MTD_void, ClassFile.ACC_PUBLIC, this::rehearse);
    }
    classData = constants.declare(builder);
  }

  private void rehearse(CodeBuilder code) {
    for (Loop loop : schedule.loops()) {
      constants.push(code.aconst_null().aconst_null(), new long[schedule.longs], long[].class);
      code.lconst_0();
      loop.loads.forEach(_ -> code.aconst_null().iconst_0());
      code.invokestatic(self, schedule.name(loop), loop.signature());
    }
    code.return_();
  }
}
