package dev.lowtide.launch;

import java.util.List;

/**
 * What a launch cost.
 *
 * @param seconds from dispatch to the end of the last work-item
 * @param instructions executed wave instructions, IR instructions or DAG nodes
 * @param warnings what a lenient run let through
 */
public record RunStatistics(double seconds, long instructions, List<String> warnings) {}
