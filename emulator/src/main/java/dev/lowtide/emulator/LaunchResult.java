package dev.lowtide.emulator;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a launch cost.
 *
 * @param seconds from dispatch to the end of the last wave
 * @param instructions executed wave instructions; on R600, ALU groups, fetches and CF instructions
 * @param warnings what a lenient run let through
 * @param hazards the rules of the hardware that the code breaks, though it runs right here
 * @param profile present if {@link LaunchOptions#profile} asked for it
 */
public record LaunchResult(
    double seconds,
    long instructions,
    List<String> warnings,
    List<String> hazards,
    @Nullable Profile profile) {
  /**
   * What the waves did.
   *
   * @param mix how often each mnemonic was executed
   * @param laneUse the share of lanes that were active in vector instructions, from 0 to 1
   * @param traffic bytes moved, under names such as "global read" and "LDS written"
   * @param addresses how often the instruction at each address was executed
   */
  public record Profile(
      Map<String, Long> mix,
      double laneUse,
      Map<String, Long> traffic,
      Map<Integer, Long> addresses) {}
}
