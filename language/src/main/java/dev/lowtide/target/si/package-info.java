/**
 * The Southern Islands back end: its legality tables and rules, and the order of its stages.
 * Depends on {@code dag}, {@code nodes}, {@code machine} and {@code target.amdgpu}.
 */
package dev.lowtide.target.si;
