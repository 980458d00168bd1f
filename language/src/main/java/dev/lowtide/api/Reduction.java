package dev.lowtide.api;

import java.util.Optional;

/**
 * A check, and the smallest form of its mismatch that was found.
 *
 * @param result of the reduced program, or of the original if that has no mismatch
 * @param reproducer the text of an IR file with a launch, which expects what the IR gives; for a
 *     fault, that of a file in the program's language
 */
public record Reduction(CheckResult result, Optional<String> reproducer) {}
