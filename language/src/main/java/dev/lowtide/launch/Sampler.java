package dev.lowtide.launch;

import dev.lowtide.base.SourceLocation;
import java.util.List;

/**
 * The buffer that a kernel gets for a sampler. It holds one word: the {@code CLK_} flags with which
 * OpenCL C would declare that sampler.
 */
public record Sampler(boolean isNormalized, Addressing addressing, Filter filter)
    implements Contents {
  private static final ArrayType TYPE = new ArrayType(ScalarType.UINT, 1, 1);
  private static final List<Addressing> ADDRESSINGS = List.of(Addressing.values());
  private static final int NEAREST_FLAG = 0x10;
  private static final int LINEAR_FLAG = 0x20;

  /** What a coordinate outside the image means. */
  public enum Addressing {
    NONE,
    CLAMP_TO_EDGE,
    CLAMP,
    REPEAT,
    MIRRORED_REPEAT
  }

  /** How a point between pixels is read. */
  public enum Filter {
    NEAREST,
    LINEAR
  }

  /** The sampler that the first byte of its buffer stands for. */
  public static Sampler of(int flags) {
    int mode = flags >> 1 & 7;
    return new Sampler(
        (flags & 1) != 0,
        mode < ADDRESSINGS.size() ? ADDRESSINGS.get(mode) : Addressing.NONE,
        (flags & LINEAR_FLAG) != 0 ? Filter.LINEAR : Filter.NEAREST);
  }

  public ArgumentSpec argument(SourceLocation location) {
    return new ArgumentSpec(ArgumentSpec.Kind.BUFFER, TYPE, this, location);
  }

  @Override
  public byte[] toBytes(ArrayType type) {
    int flags = (isNormalized ? 1 : 0) | ADDRESSINGS.indexOf(addressing) << 1;
    return new byte[] {
      (byte) (flags | (filter == Filter.LINEAR ? LINEAR_FLAG : NEAREST_FLAG)), 0, 0, 0
    };
  }

  @Override
  public int headerBytes() {
    return TYPE.size();
  }

  /** As a launch writes it. */
  public String notation() {
    return "sampler normalized_coords %s addressing_mode %s filter_mode %s"
        .formatted(isNormalized ? 1 : 0, addressing, filter);
  }
}
