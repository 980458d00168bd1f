/**
 * Packs operations into ALU groups and clauses, which picks each variable's channel, and then
 * allocates GPRs. Depends on {@code backend.common} and R600's {@code code}.
 */
package dev.lowtide.backend.r600.pack;
