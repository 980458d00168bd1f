package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.Resources;
import dev.lowtide.emulator.tier.Tier;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An object's kernels, as one ISA understands them. */
public interface KernelSet {
  List<String> kernelNames();

  /** If one of those is a shader, the bytes that a lane sends to each target of its exports. */
  Optional<Map<String, Integer>> shaderExports(String name);

  Resources resources(String kernel);

  /** Of one that is no shader. */
  KernelModel model(String kernel);

  /** Prepares a launch of one of those kernels. */
  Job prepare(String kernel, LaunchGrid grid, List<KernelArgument> arguments, Tier tier);
}
