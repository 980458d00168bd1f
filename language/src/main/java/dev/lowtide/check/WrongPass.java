package dev.lowtide.check;

/**
 * The first wrong pass of llc, or the narrowest range of passes that has it.
 *
 * @param name llc's name for the pass; for a range, {@code FIRST..LAST}
 * @param description a line for the user, which says how that is known
 * @param before the program that goes in
 * @param after the program that comes out
 */
public record WrongPass(String name, String description, String before, String after) {
  static final String RANGE = "..";

  public boolean isRange() {
    return name.contains(RANGE);
  }
}
