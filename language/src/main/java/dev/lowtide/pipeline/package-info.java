/**
 * The whole compiler, from verified IR to machine code, and the DAG at any step on the way. Depends
 * on all of the compiler's packages, and on neither the reference interpreter nor the emulator.
 */
package dev.lowtide.pipeline;
