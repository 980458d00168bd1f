/**
 * Pieces of memory, and where they lie in a GPU's address space. Depends on the facade's types
 * alone.
 */
package dev.lowtide.emulator.memory;
