package dev.lowtide.api;

import java.util.Map;

/**
 * What the waves of a launch did on the emulator.
 *
 * @param mix how often each mnemonic was executed
 * @param laneUse the share of lanes that were active in vector instructions, from 0 to 1
 * @param traffic bytes moved, under names such as "global read" and "LDS written"
 */
public record Profile(Map<String, Long> mix, double laneUse, Map<String, Long> traffic) {}
