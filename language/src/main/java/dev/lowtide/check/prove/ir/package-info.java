/**
 * What IR allows one work-item to do, as terms. They are written from LLVM's language reference,
 * and share nothing with the terms of nodes or instructions.
 *
 * <p>Where IR leaves a choice, such as the value of {@code undef}, the terms make one. Code that
 * agrees with one choice refines the IR, so a poor choice can lose a proof but never make a wrong
 * one.
 */
package dev.lowtide.check.prove.ir;
