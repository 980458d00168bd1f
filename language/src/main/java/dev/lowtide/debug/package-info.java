/**
 * {@code lowtide debug}: a terminal with gdb's words on Truffle's debugger API, and GraalVM's
 * server for editors. Depends on {@code polyglot}, whose nodes both of them step through.
 */
package dev.lowtide.debug;
