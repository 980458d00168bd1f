/**
 * Lays packed code out as the hardware's words, and writes those as text and as bytes. Depends on
 * {@code machine}, and R600's {@code code} and {@code pack}.
 */
package dev.lowtide.target.r600.emit;
