package dev.lowtide.rules;

import java.math.BigInteger;
import java.util.Optional;

/**
 * A value of the DAG: an integer or a float, or, for a rule that {@linkplain Combine#vectors asks
 * for them}, a vector of either. What is said of a vector's width, bits or number holds for each of
 * its elements. Terms are equal when they are the same value, and they last only for one call of a
 * rule. Lowtide implements this interface; users do not.
 */
public interface Term {
  /** Returns the operation that gives this value. */
  Op op();

  /** Returns an operand, from 0. A constant and an {@link Op#OTHER} have none. */
  Term operand(int index);

  /** Returns the width of the type. */
  int bits();

  /** Returns whether the type is a float. */
  boolean isFloat();

  /** Returns the bits of a constant, as an unsigned number. */
  Optional<BigInteger> number();

  /** Returns whether this is the integer constant {@code number}, read as signed or as unsigned. */
  boolean is(long number);

  /** Returns the bits that are certainly zero. Of a value wider than 64 bits nothing is known. */
  long knownZeros();

  /** Returns the bits that are certainly one. */
  long knownOnes();

  /** Returns how many top bits are certainly copies of the sign bit, itself included. */
  int signBits();

  /**
   * Returns the bits that some user may depend on. A rule's result may differ from its term in the
   * others. Of a value wider than 64 bits all are demanded, and this is -1.
   */
  long demandedBits();

  /** Returns how many elements a vector has; 1 for a scalar. */
  int lanes();

  /**
   * Returns the elements that some user may depend on, a bit for each. A rule's result may differ
   * from its term in the others. Of more than 64 elements all are demanded, and this is -1.
   */
  long demandedElements();

  /** Returns whether only one operation uses this value. */
  boolean hasOneUse();

  /** Returns {@code si} or {@code r600}. */
  String target();

  /** Builds a constant of this term's type. */
  Term constant(long number);

  /** Builds a constant of this term's type, which is a float. */
  Term constant(double number);

  /** Builds an operation with this term as its first operand. */
  Term apply(Op op, Term... others);

  /** Builds an operation on this term and a constant of its type. */
  Term apply(Op op, long number);

  /** Builds a conversion to a type of so many bits. One to the term's own type gives the term. */
  Term convert(Op op, int bits);

  /** Builds an undefined value of this term's type. */
  Term undefined();

  /** Builds the vector of {@code count} elements of this one, from the {@code first} on. */
  Term subvector(int first, int count);

  /** Builds the vector of this one's elements and then those of another of its type. */
  Term concatenate(Term high);
}
