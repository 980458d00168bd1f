package dev.lowtide.term;

/** IEEE 754's ways to round. */
public enum Round {
  NEAREST_EVEN("RNE"),
  NEAREST_AWAY("RNA"),
  UP("RTP"),
  DOWN("RTN"),
  TOWARD_ZERO("RTZ");

  final String spelling;

  Round(String spelling) {
    this.spelling = spelling;
  }
}
