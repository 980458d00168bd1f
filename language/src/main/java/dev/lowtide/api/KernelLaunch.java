package dev.lowtide.api;

import dev.lowtide.check.inputs.Pins;
import dev.lowtide.launch.Launch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kernel's name, a grid and arguments, and perhaps the values that are expected of it. */
public final class KernelLaunch {
  final Launch launch;

  /** What a {@link Builder} was given, of which a check generates the rest; else null. */
  final @Nullable Pins pins;

  final boolean saysAuto;

  KernelLaunch(Launch launch) {
    this(launch, null, false);
  }

  private KernelLaunch(Launch launch, @Nullable Pins pins, boolean saysAuto) {
    this.launch = launch;
    this.pins = pins;
    this.saysAuto = saysAuto;
  }

  /** Returns the name of the {@code [test]} section, or else of the kernel. */
  public String name() {
    return launch.name();
  }

  /** Returns the kernel's name, which a program with one kernel does not need. */
  public Optional<String> kernel() {
    return Optional.ofNullable(launch.kernel());
  }

  /** Collects a launch in the notation of the command line. See {@link Program#newLaunch}. */
  public static final class Builder {
    private final String file;
    private final List<String> arguments = new ArrayList<>();
    private @Nullable String kernel;
    private @Nullable String global;
    private @Nullable String local;
    private @Nullable String offset;

    Builder(String file) {
      this.file = file;
    }

    /** Names the kernel. */
    public Builder kernel(String name) {
      kernel = name;
      return this;
    }

    /**
     * Sets the work-items in each dimension, such as {@code 1024} or {@code 64,64}. The default is
     * 1.
     */
    public Builder global(String sizes) {
      global = sizes;
      return this;
    }

    /** Sets the size of a work-group. The default is the largest divisor up to 256 work-items. */
    public Builder local(String sizes) {
      local = sizes;
      return this;
    }

    /** Sets the global id of the first work-item. */
    public Builder offset(String ids) {
      offset = ids;
      return this;
    }

    /**
     * Adds the next argument, such as {@code float 2.5} or {@code buffer int[64] repeat 1 2}. A
     * check generates one that is {@code auto}, and those that are left out at the end.
     */
    public Builder argument(String argument) {
      arguments.add(argument);
      return this;
    }

    /**
     * Reads the notation.
     *
     * @throws BadInputException if some of it is wrong
     */
    public KernelLaunch build() {
      return BadInputException.translating(
          () -> {
            Launch launch = Launch.fromFlags(file, kernel, global, local, offset, arguments);
            return new KernelLaunch(
                launch,
                new Pins(launch.grid(), global != null, launch.arguments()),
                arguments.stream().anyMatch(Launch::isAuto));
          });
    }
  }
}
