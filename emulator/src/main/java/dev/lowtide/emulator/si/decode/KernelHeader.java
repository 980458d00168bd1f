package dev.lowtide.emulator.si.decode;

import dev.lowtide.emulator.BadObjectException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The fields of {@code amd_kernel_code_t} that decide how a wave starts.
 *
 * @param entry how far the first instruction lies from the header's start
 * @param resources COMPUTE_PGM_RSRC1 in the low half, and RSRC2 in the high one
 * @param privateBytes the scratch memory of one work-item
 */
public record KernelHeader(
    int entry,
    long resources,
    int properties,
    int privateBytes,
    int localBytes,
    int argumentBytes) {
  public static final int SIZE = 256;

  /** What the first SGPRs may be asked to hold, in their order. */
  public enum UserRegister {
    SCRATCH_DESCRIPTOR(0, 4),
    DISPATCH_POINTER(1, 2),
    QUEUE_POINTER(2, 2),
    ARGUMENT_POINTER(3, 2),
    DISPATCH_ID(4, 2),
    FLAT_SCRATCH(5, 2),
    PRIVATE_SIZE(6, 1),
    GROUP_COUNT_X(7, 1),
    GROUP_COUNT_Y(8, 1),
    GROUP_COUNT_Z(9, 1);

    private final int bit;
    public final int dwords;

    UserRegister(int bit, int dwords) {
      this.bit = bit;
      this.dwords = dwords;
    }
  }

  /** Reads the header that starts at {@code offset}, and checks that it is consistent. */
  public static KernelHeader read(String kernel, byte[] section, int offset) {
    if (offset > section.length - SIZE) {
      throw new BadObjectException("the header of kernel " + kernel + " is cut off");
    }
    ByteBuffer bytes =
        ByteBuffer.wrap(section, offset, SIZE).slice().order(ByteOrder.LITTLE_ENDIAN);
    long entry = bytes.getLong(16);
    KernelHeader header =
        new KernelHeader(
            (int) entry,
            bytes.getLong(48),
            bytes.getInt(56),
            bytes.getInt(60),
            bytes.getInt(64),
            bytes.getInt(72));
    int asked =
        Arrays.stream(UserRegister.values())
            .filter(header::enables)
            .mapToInt(register -> register.dwords)
            .sum();
    String problem = null;
    if (bytes.getInt(0) != 1
        || entry < SIZE
        || entry % 4 != 0
        || entry >= section.length - offset) {
      problem = "its version or entry point is wrong";
    } else if (asked > header.userSgprs()) {
      problem = "it enables " + asked + " user SGPRs, but user_sgpr_count is " + header.userSgprs();
    } else if (header.privateBytes < 0
        || header.localBytes < 0
        || header.argumentBytes < 0
        || header.argumentBytes > 1 << 24) {
      problem = "a segment's size is out of range";
    }
    if (problem != null) {
      throw new BadObjectException("the header of kernel " + kernel + " is corrupt: " + problem);
    }
    return header;
  }

  public int vgprs() {
    return 4 * (resource(0, 6) + 1);
  }

  /** How many SGPRs are allocated. VCC takes the last two. */
  public int sgprs() {
    return 8 * (resource(6, 4) + 1);
  }

  /** The first value of the MODE register. */
  public int mode() {
    return resource(12, 8) | resource(21, 1) << 8 | resource(23, 1) << 9;
  }

  public boolean enablesScratchOffset() {
    return resource(32, 1) != 0;
  }

  public int userSgprs() {
    return resource(33, 5);
  }

  public boolean enablesGroupId(int dimension) {
    return resource(39 + dimension, 1) != 0;
  }

  public boolean enablesGroupInfo() {
    return resource(42, 1) != 0;
  }

  /** In how many dimensions VGPRs get the work-item's id. */
  public int idDimensions() {
    return Math.min(resource(43, 2) + 1, 3);
  }

  public boolean enables(UserRegister register) {
    return (properties >> register.bit & 1) != 0;
  }

  /**
   * The field of the scratch descriptor that says how many consecutive bytes belong to one lane.
   */
  public int privateElementSizeCode() {
    return properties >> 17 & 3;
  }

  /** Whether the stack may grow past {@link #privateBytes}. */
  public boolean hasDynamicStack() {
    return (properties >> 20 & 1) != 0;
  }

  private int resource(int start, int width) {
    return (int) (resources >>> start) & ((1 << width) - 1);
  }
}
