package dev.lowtide.ir.debug;

import dev.lowtide.base.SourceLocation;
import org.jspecify.annotations.Nullable;

/**
 * Where an instruction is in the source.
 *
 * @param place its file has the whole path
 * @param inlinedAt the call whose place the code has taken, if any
 */
public record SourcePoint(
    SourceLocation place, SourceScope scope, @Nullable SourcePoint inlinedAt) {}
