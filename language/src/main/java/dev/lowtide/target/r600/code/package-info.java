/**
 * R600's operations on variables, before they are packed into groups. Depends on {@code machine}.
 */
package dev.lowtide.target.r600.code;
