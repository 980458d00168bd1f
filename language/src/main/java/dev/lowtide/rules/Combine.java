package dev.lowtide.rules;

/**
 * Marks a rule that simplifies. It is tried in each combine phase, before the compiler's own. After
 * legalization, a result that the target cannot take as it is gets dropped.
 */
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(java.lang.annotation.ElementType.METHOD)
public @interface Combine {
  /** The name in reports. It replaces the compiler's rule of that name, if there is one. */
  String name();

  /** The operations that the rule is asked about. */
  Op[] on();

  /** What the rule rests on. */
  String identity();

  /** Whether the rule is asked about operations on vectors too, and sees into them. */
  boolean vectors() default false;
}
