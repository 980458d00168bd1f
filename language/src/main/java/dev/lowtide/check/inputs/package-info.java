/**
 * Makes launches for functions that have none: seeded values that favour the edges of their types,
 * and a kernel around a plain function. Depends on {@code ir} and {@code launch}.
 */
package dev.lowtide.check.inputs;
