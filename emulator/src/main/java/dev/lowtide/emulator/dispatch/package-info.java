/**
 * Runs a launch, for either GPU: lays out the arguments, spreads work-groups over threads, and
 * takes each group's waves from barrier to barrier. Depends on {@code engine}, {@code memory} and
 * {@code elf}.
 */
package dev.lowtide.emulator.dispatch;
