/**
 * Loads programs in any of their forms, binds a launch to a kernel and runs it on an executor. The
 * only package that uses the emulator. Depends on the front end, {@code run.tools}, {@code
 * reference} and {@code pipeline}.
 */
package dev.lowtide.run;
