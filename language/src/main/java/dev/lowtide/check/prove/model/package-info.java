/**
 * What the IR and the machine code of a proof both start from: a launch with variables in it, its
 * memory, and a walk through all paths at once. It knows the meaning of no operation.
 */
package dev.lowtide.check.prove.model;
