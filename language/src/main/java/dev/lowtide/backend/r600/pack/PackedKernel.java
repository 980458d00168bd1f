package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.r600.code.R600Kernel;
import java.util.List;

/** A kernel whose variables have their registers, with the clauses of each stretch. */
public record PackedKernel(R600Kernel kernel, List<List<Clause>> clauses, int gprs) {}
