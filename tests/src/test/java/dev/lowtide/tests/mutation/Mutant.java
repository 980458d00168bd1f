package dev.lowtide.tests.mutation;

import dev.lowtide.run.Settings;

/**
 * A compiler with one planted mistake.
 *
 * @param line of the IR that the mistake is in the code of
 */
record Mutant(String kind, String description, int line, Settings settings) {}
