package dev.lowtide.dag;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks a rewrite: a node's method that takes a builder, or a static method that takes a node and a
 * builder. It returns the replacement of the node's result (a list, for several results), or null
 * to decline. It builds what it needs and changes nothing: only the driver does.
 */
@Retention(RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(ElementType.METHOD)
public @interface Rule {
  /** When the rule is tried. */
  Request on() default Request.COMBINE;

  String name();

  /** What the rule rests on. */
  String identity();

  /**
   * The rules of the same class that must be tried later, because they can match the same node and
   * the code then comes out differently. Where no order is stated, no result may depend on it.
   */
  String[] before() default {};
}
