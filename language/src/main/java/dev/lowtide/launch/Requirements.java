package dev.lowtide.launch;

import dev.lowtide.base.Gpu;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a launch file asks of the device. A file that asks for more than a GPU has is skipped. */
public final class Requirements {
  private static final String PLATFORM = "Lowtide";
  private static final int OPENCL_C_VERSION = 12;
  private static final Set<String> EXTENSIONS =
      Set.of(
          "cl_khr_byte_addressable_store",
          "cl_khr_global_int32_base_atomics",
          "cl_khr_global_int32_extended_atomics",
          "cl_khr_local_int32_base_atomics",
          "cl_khr_local_int32_extended_atomics");
  private static final Set<String> SI_EXTENSIONS =
      Set.of(
          "cl_khr_3d_image_writes",
          "cl_khr_fp16",
          "cl_khr_fp64",
          "cl_khr_int64_base_atomics",
          "cl_khr_int64_extended_atomics");

  private record Need(Predicate<Gpu> isMet, String description) {}

  private final List<Need> needs = new ArrayList<>();

  /** Why the file does not run on {@code gpu}, if it does not. */
  public Optional<String> unmetBy(Gpu gpu) {
    return needs.stream()
        .filter(need -> !need.isMet().test(gpu))
        .map(need -> "needs " + need.description())
        .findFirst();
  }

  /** Notes a line of {@code [config]}, and returns whether it is a requirement. */
  boolean add(Entry entry) {
    switch (entry.key().text()) {
      case "clc_version_min" -> {
        int version = entry.single().count("a version", 99);
        need(_ -> version <= OPENCL_C_VERSION, "OpenCL C " + version / 10.0);
      }
      // piglit builds for the older version instead of skipping, and 1.2 accepts its programs.
      case "clc_version_max" -> entry.single().count("a version", 99);
      case "platform_regex" -> {
        Pattern pattern = pattern(entry);
        need(_ -> pattern.matcher(PLATFORM).find(), "a platform that matches " + pattern);
      }
      case "device_regex" -> {
        Pattern pattern = pattern(entry);
        need(
            gpu -> pattern.matcher("AMD " + gpu.chip()).find(), "a device that matches " + pattern);
      }
      case "require_platform_extensions", "require_device_extensions" -> {
        for (Word word : entry.values()) {
          String name = word.text();
          need(
              gpu -> EXTENSIONS.contains(name) || (gpu == Gpu.SI && SI_EXTENSIONS.contains(name)),
              name);
        }
      }
      case "need_image_support" -> entry.flag();
      default -> {
        return false;
      }
    }
    return true;
  }

  private void need(Predicate<Gpu> isMet, String description) {
    needs.add(new Need(isMet, description));
  }

  private static Pattern pattern(Entry entry) {
    try {
      return Pattern.compile(entry.text(), Pattern.CASE_INSENSITIVE);
    } catch (java.util.regex.PatternSyntaxException e) {
      throw entry.values().getFirst().error("bad regular expression: " + e.getDescription());
    }
  }
}
