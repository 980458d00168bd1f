/**
 * Finishes allocated SI code, and writes it as text and as bytes. Depends on {@code backend.common}
 * and {@code backend.si.code}.
 */
package dev.lowtide.backend.si.emit;
