/**
 * Terms over bit-vectors, in which nodes state their meaning for a solver. It uses nothing else.
 */
package dev.lowtide.term;
