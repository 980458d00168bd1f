/**
 * R600's own nodes, and the rules that make them. Depends on {@code dag}, {@code nodes} and {@code
 * target.amdgpu}.
 */
package dev.lowtide.target.r600.lower;
