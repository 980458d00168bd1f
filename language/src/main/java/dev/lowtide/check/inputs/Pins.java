package dev.lowtide.check.inputs;

import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.GridSpec;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a launch that the user has given. The rest is generated.
 *
 * @param grid its local size and offset count in any case, its global size if {@code hasGlobal}
 */
public record Pins(
    @Nullable GridSpec grid, boolean hasGlobal, Map<Integer, ArgumentSpec> arguments) {
  public static final Pins NONE = new Pins(null, false, Map.of());
}
