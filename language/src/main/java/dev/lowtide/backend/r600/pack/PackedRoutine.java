package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.r600.code.Routine;
import java.util.List;

/** A routine whose variables have their registers, with the clauses of each stretch. */
public record PackedRoutine(Routine routine, List<List<Clause>> clauses, int gprs) {}
