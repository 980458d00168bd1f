package dev.lowtide.api;

import java.util.List;
import java.util.SortedMap;

/**
 * A verdict, with what it rests on.
 *
 * @param result the verdict
 * @param launches how many were compared
 * @param dropped how many were not, for each cause: a kind of fault such as {@code out-of-bounds},
 *     or {@code inconclusive}
 * @param bytes how many defined bytes those that were compared wrote
 * @param coverage the share of the function's IR instructions that they ran, from 0 to 1
 * @param linesNotRun the lines with an instruction that they did not run, each as {@code file:line}
 * @param rulesNotFired the user's rules that never applied to this function
 * @param notes further remarks, such as that every input was tried or that the time ran out
 * @param pass llc's name for its first wrong pass, or {@code FIRST..LAST} for the narrowest range
 *     that has it; or empty
 */
public record CheckReport(
    CheckResult result,
    int launches,
    SortedMap<String, Integer> dropped,
    long bytes,
    double coverage,
    List<String> linesNotRun,
    List<String> rulesNotFired,
    List<String> notes,
    String pass) {}
