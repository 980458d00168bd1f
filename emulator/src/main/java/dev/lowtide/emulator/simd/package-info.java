/**
 * Arithmetic on several lanes at once, through the JDK's incubating Vector API. Nothing here but
 * {@link dev.lowtide.emulator.simd.Simd} may be loaded unless that is present. Depends on {@code
 * arithmetic}.
 */
package dev.lowtide.emulator.simd;
