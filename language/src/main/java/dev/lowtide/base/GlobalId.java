package dev.lowtide.base;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which work-item of a launch, as {@code get_global_id} gives it. Unused dimensions are 0. */
public record GlobalId(long x, long y, long z) {
  public long get(int dimension) {
    return dimension == 0 ? x : dimension == 1 ? y : z;
  }

  @Override
  public String toString() {
    return toString(3);
  }

  /** With only so many dimensions, such as {@code (5, 1)}. */
  public String toString(int dimensions) {
    return Stream.of(x, y, z)
        .limit(dimensions)
        .map(String::valueOf)
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
