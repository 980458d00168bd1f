/**
 * The interface for a user's own rules. A rule is a static method that is marked as a {@link
 * dev.lowtide.rules.Combine} or a {@link dev.lowtide.rules.Lowering}. It takes a {@link
 * dev.lowtide.rules.Term} and returns an equal one, or null to decline. A {@link
 * dev.lowtide.rules.ConstantChoice} picks a mask instead.
 *
 * <pre>{@code
 * @Lowering(name = "my.subtract", on = Op.SUB, identity = "x - y = ~(~x + y)")
 * static Term subtract(Term t) {
 *   return t.operand(0).apply(Op.XOR, -1).apply(Op.ADD, t.operand(1)).apply(Op.XOR, -1);
 * }
 * }</pre>
 *
 * <p>A rule must give the same answer whenever it is asked, and threads may ask it at once. This
 * package depends on nothing.
 */
package dev.lowtide.rules;
