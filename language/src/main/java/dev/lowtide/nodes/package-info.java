/**
 * The operations of the DAG, a class each, with their execution, rules and known bits. They share
 * no arithmetic with the reference interpreter or the emulator. Depends on {@code dag}.
 */
package dev.lowtide.nodes;
