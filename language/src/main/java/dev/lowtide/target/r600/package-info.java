/**
 * The R600 back end, for Evergreen: its legality tables and the order of its stages. Depends on
 * {@code dag}, {@code nodes}, {@code machine} and {@code target.amdgpu}.
 */
package dev.lowtide.target.r600;
