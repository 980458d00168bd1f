package dev.lowtide.check;

import dev.lowtide.base.KernelFault;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.Launch;
import dev.lowtide.reference.Coverage;
import org.jspecify.annotations.Nullable;

/**
 * What came of one launch.
 *
 * @param fault why the reference refused the launch, if it did
 * @param coverage what the reference ran, up to its end or its fault
 * @param bytes how many defined bytes the kernel wrote
 */
record Attempt(
    Launch launch,
    Grid grid,
    Finding finding,
    @Nullable KernelFault fault,
    Coverage coverage,
    long bytes) {}
