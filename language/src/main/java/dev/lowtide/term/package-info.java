/**
 * Terms over bit-vectors, floats and memory, in which nodes and instructions state their meaning
 * for a solver. It uses nothing else.
 */
package dev.lowtide.term;
