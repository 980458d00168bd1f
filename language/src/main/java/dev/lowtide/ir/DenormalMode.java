package dev.lowtide.ir;

/** Whether arithmetic takes denormal inputs, and gives denormal results, as zeros of their sign. */
public record DenormalMode(boolean flushesResults, boolean flushesInputs) {
  public static final DenormalMode IEEE = new DenormalMode(false, false);
  public static final DenormalMode FLUSH = new DenormalMode(true, true);

  /**
   * Reads an attribute's value: the mode of results and then, if it differs, that of inputs. One
   * that is {@code dynamic} is whatever the hardware is set to, and so follows the other.
   */
  static DenormalMode parse(String text) {
    int comma = text.indexOf(',');
    String results = comma < 0 ? text : text.substring(0, comma);
    String inputs = text.substring(comma + 1);
    return new DenormalMode(
        flushes(results.equals("dynamic") ? inputs : results),
        flushes(inputs.equals("dynamic") ? results : inputs));
  }

  private static boolean flushes(String mode) {
    return mode.equals("preserve-sign");
  }

  /**
   * Whether the hardware is set to flush, which it does to inputs and results alike. IR permits
   * flushing results, but never needs it.
   */
  public boolean flushes() {
    return flushesInputs && flushesResults;
  }
}
