package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.Shader;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.ShaderPorts;
import dev.lowtide.ir.Shaders;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What every launch of a kernel or shader needs to know of it. Finding that out reads all its code,
 * which takes longer than a short launch.
 *
 * @param shader null for a kernel
 */
record EntryFacts(
    IrFunction function,
    @Nullable Shader shader,
    SortedMap<ShaderPort, IrType> ports,
    int largestGroup) {
  private static final Pattern GROUP_RANGE = Pattern.compile("\\d+, *(\\d{1,9})");

  static EntryFacts of(IrFunction function, Gpu gpu) {
    Shader shader = Shaders.of(function, gpu);
    int largest = gpu.chip().largestGroup();
    Matcher range =
        GROUP_RANGE.matcher(function.attributes().getOrDefault("amdgpu-flat-work-group-size", ""));
    if (range.matches()) {
      largest = Math.min(largest, Integer.parseInt(range.group(1)));
    }
    if (shader != null && shader.stage() != Shader.Stage.CS) {
      largest = Math.min(largest, Shader.LARGEST_GRAPHICS_GROUP);
    }
    return new EntryFacts(function, shader, ShaderPorts.of(function, gpu), largest);
  }
}
