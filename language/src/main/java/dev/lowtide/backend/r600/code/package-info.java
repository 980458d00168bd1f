/**
 * R600's operations on variables, before they are packed into groups. Depends on {@code
 * backend.common}.
 */
package dev.lowtide.backend.r600.code;
