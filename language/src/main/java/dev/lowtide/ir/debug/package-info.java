/**
 * What the debug information of a module says of its source: scopes, variables and their types.
 * Only debuggers ask the parser for it. Depends on {@code ir} and {@code base}.
 */
package dev.lowtide.ir.debug;
