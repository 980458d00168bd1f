/**
 * What machine code does for one work-item, as terms. They are made from the emulator's micro-ops
 * and expressions, so no instruction is described twice. It knows nothing of the IR's terms.
 */
package dev.lowtide.check.prove.wave;
