/**
 * The arithmetic that both GPUs' instructions are written in. The rest of the project shares none
 * of it. Depends on {@code expression} and the facade's types.
 */
package dev.lowtide.emulator.arithmetic;
