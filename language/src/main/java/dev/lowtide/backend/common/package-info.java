/**
 * What both back ends use after selection: live ranges, register assignment and ELF output. Depends
 * on {@code base} only.
 */
package dev.lowtide.backend.common;
