package dev.lowtide.ir;

/** Whether arithmetic takes denormal inputs, and gives denormal results, as zeros of their sign. */
public record DenormalMode(boolean flushesResults, boolean flushesInputs) {
  public static final DenormalMode IEEE = new DenormalMode(false, false);
  public static final DenormalMode FLUSH = new DenormalMode(true, true);

  /** Reads an attribute's value: the mode of results and then, if it differs, that of inputs. */
  static DenormalMode parse(String text) {
    int comma = text.indexOf(',');
    String results = comma < 0 ? text : text.substring(0, comma);
    return new DenormalMode(flushes(results), flushes(text.substring(comma + 1)));
  }

  private static boolean flushes(String mode) {
    return mode.equals("preserve-sign") || mode.equals("positive-zero");
  }

  /** Whether anything is flushed. */
  public boolean flushes() {
    return flushesResults || flushesInputs;
  }
}
