/**
 * Finishes allocated SI code, and writes it as text and as bytes. Depends on {@code machine} and
 * {@code target.si.code}.
 */
package dev.lowtide.target.si.emit;
