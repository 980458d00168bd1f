package dev.lowtide.check.prove;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One rewrite, and what came of its proof.
 *
 * @param gap why it is not proved; null if it is
 */
record Step(String rule, @Nullable String gap, Duration time) {}
