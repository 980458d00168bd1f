package dev.lowtide.api;

import java.util.List;

/**
 * What a launch cost, and what it left behind.
 *
 * @param seconds from dispatch to the end of the last work-item
 * @param instructions executed wave instructions, DAG nodes or IR instructions
 * @param buffers every global buffer, by argument index
 * @param warnings what a lenient run let through, or why a fault may have been missed
 */
public record RunResult(
    double seconds, long instructions, List<Buffer> buffers, List<String> warnings) {}
