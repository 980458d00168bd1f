/**
 * The operations of the DAG, a class each, with their execution, rules and known bits. Here are
 * their base classes and the builder; the packages below hold a family each, and one family's rules
 * build nodes of the others. They share no arithmetic with the reference interpreter or the
 * emulator. Depends on {@code dag}.
 */
package dev.lowtide.dag.nodes;
