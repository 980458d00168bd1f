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
  private final Schedule schedule;

  /** The scalar code, if this code uses vectors. */
  private final @Nullable Generated fallback;

  private final ClassDesc self;
  private final Constants constants;
  private Object[] classData = {};

  private Generator(String name, Trace trace, @Nullable Generated fallback) {
    this.fallback = fallback;
    schedule = new Schedule(trace, fallback == null ? 1 : VectorApi.width());
    self = ClassDesc.of(Generator.class.getPackageName(), name);
    constants = new Constants(self);
  }

  /**
   * Only the name tells the classes apart whose {@link Generated#run} is not worth optimizing. The
   * launcher's compile commands leave those to HotSpot's quick compiler.
   */
  public static Generated scalar(Trace trace, boolean isWorthOptimizing) {
    return generate(new Generator(isWorthOptimizing ? "ScalarTrace" : "PlainTrace", trace, null));
  }

  /**
   * {@link VectorApi#isUsable} must hold. The trace's scalar code takes the waves for which a
   * vector would reach outside the memory.
   */
  public static Generated vector(Trace trace, Generated scalar) {
    return generate(new Generator("VectorTrace", trace, scalar));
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
        code ->
            (schedule.sweeps
                    ? new SweepEmitter(code, constants, schedule, fallback)
                    : new TraceEmitter(code, constants, schedule, fallback))
                .emit());
    for (Loop loop : schedule.loops()) {
      builder.withMethodBody(
          loop.name,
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
    if (fallback != null) {
      builder.withMethodBody("rehearse", MTD_void, ClassFile.ACC_PUBLIC, this::rehearse);
    }
    classData = constants.declare(builder);
  }

  private void rehearse(CodeBuilder code) {
    for (Loop loop : schedule.loops()) {
      constants.push(code.aconst_null().aconst_null(), new long[schedule.longs], long[].class);
      code.lconst_0();
      for (int i = 0; i < loop.moves.size(); i++) {
        code.aconst_null();
        if (loop.sweep == null) {
          code.iconst_0();
        }
      }
      code.invokestatic(self, loop.name, loop.signature());
    }
    code.return_();
  }
}
