/**
 * The R600 back end, for Evergreen: its legality tables and the order of its stages. Depends on
 * {@code dag}, {@code dag.nodes}, {@code backend.common} and {@code backend.amdgpu}.
 */
package dev.lowtide.backend.r600;
