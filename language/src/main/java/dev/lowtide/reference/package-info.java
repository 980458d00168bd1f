/**
 * The reference interpreter: what parsed IR means, what it leaves open, and when it is at fault. A
 * kernel is translated once into steps on numbered registers. Each register holds bits and, unless
 * IR fixes those bits, a {@code Doubt}. Depends on {@code ir}, {@code launch} and {@code base}, and
 * shares no arithmetic with the other executors.
 */
package dev.lowtide.reference;
