/**
 * What Truffle's tools see of a launch. The executors have no nodes that stand for lines, so a
 * {@code Mirror} has them: a root for each function and a node for each line. To execute such a
 * node is to step a work-item on the reference interpreter, or a wave on the emulator, until it
 * leaves the line. A launch that no tool watches comes nowhere near this.
 */
package dev.lowtide.polyglot.instrument;
