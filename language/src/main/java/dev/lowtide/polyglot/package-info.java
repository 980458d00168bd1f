/**
 * The Truffle language {@code lowtide}: a source is a module, and its kernels run on the arrays of
 * any language. Embedders reach it through {@code org.graalvm.polyglot}, so nothing here is
 * exported. Depends on {@code run}, {@code run.device} and {@code check}.
 */
package dev.lowtide.polyglot;
