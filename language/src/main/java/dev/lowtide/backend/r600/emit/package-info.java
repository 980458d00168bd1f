/**
 * Lays packed code out as the hardware's words, and writes those as text and as bytes. Depends on
 * {@code backend.common}, and R600's {@code code} and {@code pack}.
 */
package dev.lowtide.backend.r600.emit;
