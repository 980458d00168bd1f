/**
 * Turns a kernel into the form that the DAG builder takes: one function with no calls, aggregates
 * or switches, whose control flow is a tree of ifs and loops. Depends on {@code base}, {@code ir}
 * and {@code ir.library}.
 */
package dev.lowtide.ir.prepare;
