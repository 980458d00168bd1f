package dev.lowtide.emulator.dispatch;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.elf.Image;
import dev.lowtide.emulator.memory.GlobalMemory;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.memory.Paging;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A launch's memory: the object's sections and the buffers, mapped, and the block of arguments that
 * points to them. The block ends with the implicit arguments, which are the number of dimensions
 * and the three global offsets.
 */
public final class Arguments {
  /** Both GPUs give a work-group at most this much LDS. */
  private static final int MAX_LOCAL_BYTES = 32 * 1024;

  /** The alignment of the largest type, {@code double16}. */
  private static final int MAX_ALIGNMENT = 128;

  private static final int LOW_ALIGNMENT = 256;

  private final GlobalMemory memory;
  private final ByteArrayOutputStream block = new ByteArrayOutputStream();

  /** The buffers behind pointers of 32 bits. They share a page, and so a mapping. */
  private final ByteArrayOutputStream low = new ByteArrayOutputStream();

  /** By memory and size, since segments that start at one place are equal. */
  private final Map<Map.Entry<MemorySegment, Long>, Mapping> buffers = new HashMap<>();

  private final List<Mapping> sections = new ArrayList<>();
  private final Attachments attachments;
  private long localBytes;

  /**
   * Lays a launch out. The image must have been placed by a {@link GlobalMemory} of the same
   * paging.
   */
  public Arguments(
      Paging paging,
      Image image,
      long staticLocalBytes,
      LaunchGrid grid,
      List<KernelArgument> arguments) {
    memory = new GlobalMemory(paging);
    localBytes = staticLocalBytes;
    attachments = new Attachments(grid);
    for (Image.Piece piece : image.pieces()) {
      sections.add(
          memory.map(
              piece.name(),
              piece.isWritable() ? piece.bytes().clone() : piece.bytes(),
              piece.isWritable()));
    }
    int pointerSize = paging == Paging.WIDE ? 8 : 4;
    for (int i = 0; i < arguments.size(); i++) {
      String name = "the buffer of argument " + i;
      switch (arguments.get(i)) {
        case KernelArgument.Buffer _, KernelArgument.NullBuffer _ ->
            append(address(arguments.get(i), name), pointerSize);
        case KernelArgument.Local _, KernelArgument.LowBuffer _ ->
            append(address(arguments.get(i), name), 4);
        case Attachment attachment -> attachments.add(attachment, target -> address(target, name));
        case KernelArgument.ByValue value -> {
          align(value.alignment());
          block.writeBytes(value.bytes());
        }
      }
    }
    if (low.size() > 0) {
      memory.mapLow("the constants behind 32-bit pointers", low.toByteArray());
    }
    append(grid.dimensions(), 4);
    for (int dimension = 0; dimension < 3; dimension++) {
      append(grid.offset().get(dimension), 4);
    }
    if (localBytes > MAX_LOCAL_BYTES) {
      throw new BadObjectException(
          "the launch needs "
              + localBytes
              + " bytes of local memory, and the GPU has "
              + MAX_LOCAL_BYTES);
    }
  }

  private long address(KernelArgument pointer, String name) {
    return switch (pointer) {
      case KernelArgument.Buffer(MemorySegment bytes) ->
          buffers
              .computeIfAbsent(
                  Map.entry(bytes, bytes.byteSize()), _ -> memory.map(name, bytes, true))
              .base();
      case KernelArgument.LowBuffer(byte[] bytes) -> allocateLow(bytes);
      case KernelArgument.Local local -> allocateLocal(local.size());
      default -> 0;
    };
  }

  public Attachments attachments() {
    return attachments;
  }

  public GlobalMemory memory() {
    return memory;
  }

  public byte[] block() {
    return block.toByteArray();
  }

  public int localBytes() {
    return (int) localBytes;
  }

  /** Where a piece of the image is mapped. */
  public Mapping section(Image.Piece piece) {
    return sections.stream()
        .filter(mapping -> mapping.base() == piece.address())
        .findFirst()
        .orElseThrow();
  }

  /** The element type is unknown here, but it is no larger than the allocation. */
  private long allocateLocal(int size) {
    int alignment = Math.clamp(Integer.highestOneBit(size), 4, MAX_ALIGNMENT);
    long start = Math.ceilDiv(localBytes, alignment) * alignment;
    localBytes = start + Integer.toUnsignedLong(size);
    return start;
  }

  private long allocateLow(byte[] bytes) {
    long address = bytes.length == 0 ? 0 : GlobalMemory.LOW_BASE + low.size();
    low.writeBytes(bytes);
    low.writeBytes(new byte[Math.floorMod(-low.size(), LOW_ALIGNMENT)]);
    return address;
  }

  private void append(long value, int size) {
    align(size);
    for (int i = 0; i < size; i++) {
      block.write((int) (value >> (8 * i)));
    }
  }

  private void align(int alignment) {
    while (block.size() % Math.max(alignment, 1) != 0) {
      block.write(0);
    }
  }
}
