/**
 * The Southern Islands back end: its legality tables and rules, and the order of its stages.
 * Depends on {@code dag}, {@code dag.nodes}, {@code backend.common} and {@code backend.amdgpu}.
 */
package dev.lowtide.backend.si;
