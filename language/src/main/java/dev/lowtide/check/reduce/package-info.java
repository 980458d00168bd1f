/**
 * Shrinks a kernel and its launch for as long as they still fail, and writes them as one file.
 * Depends on {@code check}.
 */
package dev.lowtide.check.reduce;
