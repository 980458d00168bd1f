package dev.lowtide.rules;

/**
 * Marks a rule that writes an operation with others. The legalizer tries it before its own, on any
 * scalar type, even where the target has an instruction. Its result is then legalized in turn.
 */
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(java.lang.annotation.ElementType.METHOD)
public @interface Lowering {
  /** The name in reports. It replaces the compiler's rule of that name, if there is one. */
  String name();

  /** The operations that the rule is asked about. */
  Op[] on();

  /** What the rule rests on. */
  String identity();
}
