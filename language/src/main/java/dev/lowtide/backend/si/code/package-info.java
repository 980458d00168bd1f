/**
 * SI's instructions, before and after register allocation. Depends on {@code dag} for a kernel's
 * layout.
 */
package dev.lowtide.backend.si.code;
