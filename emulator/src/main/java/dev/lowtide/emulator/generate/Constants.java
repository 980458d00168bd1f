package dev.lowtide.emulator.generate;

import static java.lang.constant.ConstantDescs.*;
import static java.util.Objects.requireNonNull;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The objects that a generated class uses. Each is in a final field, so HotSpot knows all of it.
 */
final class Constants {
  final ClassDesc owner;
  private final List<Object> values = new ArrayList<>();
  private final List<ClassDesc> types = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

  Constants(ClassDesc owner) {
    this.owner = owner;
  }

  static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  /** Calls a method of an object, or a static one, by its result and parameters. */
  static void call(
      CodeBuilder code, Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    if (owner.isInterface()) {
      code.invokeinterface(describe(owner), name, signature(result, parameters));
    } else {
      code.invokevirtual(describe(owner), name, signature(result, parameters));
    }
  }

  static void callStatic(
      CodeBuilder code, Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    code.invokestatic(describe(owner), name, signature(result, parameters));
  }

  static MethodTypeDesc signature(Class<?> result, Class<?>... parameters) {
    ClassDesc[] described = new ClassDesc[parameters.length];
    for (int i = 0; i < described.length; i++) {
      described[i] = describe(parameters[i]);
    }
    return MethodTypeDesc.of(describe(result), described);
  }

  void push(CodeBuilder code, Object value, Class<?> type) {
    if (numbers.putIfAbsent(value, values.size()) == null) {
      values.add(value);
      types.add(describe(type));
    }
    int number = requireNonNull(numbers.get(value));
    code.getstatic(owner, "constant" + number, types.get(number));
  }

  /** Adds the fields, and returns the class data that fills them. */
  Object[] declare(ClassBuilder builder) {
    builder.withMethodBody(
        CLASS_INIT_NAME,
        MTD_void,
        ClassFile.ACC_STATIC,
        code -> {
          callStatic(code, MethodHandles.class, "lookup", MethodHandles.Lookup.class);
          code.ldc(DEFAULT_NAME).ldc(CD_Object.arrayType());
          callStatic(
              code,
              MethodHandles.class,
              "classData",
              Object.class,
              MethodHandles.Lookup.class,
              String.class,
              Class.class);
          code.checkcast(CD_Object.arrayType());
          for (int i = 0; i < values.size(); i++) {
            code.dup().loadConstant(i).aaload().checkcast(types.get(i));
            code.putstatic(owner, "constant" + i, types.get(i));
          }
          code.return_();
        });
    for (int i = 0; i < values.size(); i++) {
      builder.withField("constant" + i, types.get(i), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL);
    }
    return values.toArray();
  }
}
