package dev.lowtide.rules;

/**
 * Marks a hook that chooses the constant of an {@link Op#AND}, {@link Op#OR} or {@link Op#XOR} on a
 * scalar of up to 64 bits. It is a static method from that {@link Term}, whose operand 1 is the
 * constant, to an {@link java.util.OptionalLong}.
 *
 * <p>Its choice must have the {@linkplain Term#demandedBits demanded bits} of the constant, and the
 * hook must stay with it when asked again. Any answer, even the constant as it is, keeps later
 * hooks and the compiler's {@code demanded.logic-constant} from changing it. An empty one leaves it
 * to them. An exclusive or that flips every demanded bit becomes a not, and no hook is asked.
 */
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(java.lang.annotation.ElementType.METHOD)
public @interface ConstantChoice {
  /** The name in reports. */
  String name();

  /** The operations that the hook is asked about. */
  Op[] on();

  /** Why the choice is a good one. */
  String identity();
}
