package dev.lowtide.launch;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The kind, format and size of an image. To a kernel an image is a buffer: a header that says all
 * this, and then the pixels without gaps. {@code images.cl} reads the header.
 *
 * @param layers how many images an array has; 1 for the other kinds, as is any unused size
 */
public record ImageShape(
    Kind kind, Order order, ChannelType type, int width, int height, int depth, int layers) {
  public static final int HEADER_BYTES = 64;

  /** The kinds of image, with OpenCL's numbers. */
  public enum Kind {
    IMAGE1D(0x10F4, 1),
    IMAGE1D_BUFFER(0x10F6, 1),
    IMAGE1D_ARRAY(0x10F5, 1),
    IMAGE2D(0x10F1, 2),
    IMAGE2D_ARRAY(0x10F3, 2),
    IMAGE3D(0x10F2, 3);

    public final int number;
    public final int dimensions;

    Kind(int number, int dimensions) {
      this.number = number;
      this.dimensions = dimensions;
    }

    public static Optional<Kind> of(int number) {
      return Stream.of(values()).filter(kind -> kind.number == number).findFirst();
    }

    /** The kind that a type of OpenCL C, such as {@code image2d_t}, stands for. */
    public static Optional<Kind> ofType(String type) {
      return Stream.of(values()).filter(kind -> kind.typeName().equals(type)).findFirst();
    }

    public boolean isArray() {
      return this == IMAGE1D_ARRAY || this == IMAGE2D_ARRAY;
    }

    public String typeName() {
      return name().toLowerCase(Locale.ROOT) + "_t";
    }

    /** As a launch spells it, such as {@code 2d_array}. */
    @Override
    public String toString() {
      return name().substring("IMAGE".length()).toLowerCase(Locale.ROOT);
    }
  }

  /** The orders of a pixel's channels, with OpenCL's numbers. */
  public enum Order {
    R(0x10B0, "r", "0zzo"),
    A(0x10B1, "a", "zzz0"),
    RG(0x10B2, "rg", "01zo"),
    RA(0x10B3, "ra", "0zz1"),
    RGBA(0x10B5, "rgba", "0123"),
    BGRA(0x10B6, "bgra", "2103"),
    ARGB(0x10B7, "argb", "1230"),
    INTENSITY(0x10B8, "r", "0000"),
    LUMINANCE(0x10B9, "r", "000o");

    public final int number;

    /** The component of a colour that each channel stores. */
    private final String stored;

    /** The channel that each component of a colour is read from, or z for zero and o for one. */
    private final String sources;

    Order(int number, String stored, String sources) {
      this.number = number;
      this.stored = stored;
      this.sources = sources;
    }

    public static Optional<Order> of(int number) {
      return Stream.of(values()).filter(order -> order.number == number).findFirst();
    }

    public int channels() {
      return stored.length();
    }

    /** Which of red, green, blue and alpha a channel stores, from 0 to 3. */
    public int component(int channel) {
      return "rgba".indexOf(stored.charAt(channel));
    }

    /** Whether OpenCL has this order with channels of that type. */
    public boolean takes(ChannelType type) {
      return switch (this) {
        case BGRA, ARGB -> type.scalar.size() == 1;
        case INTENSITY, LUMINANCE -> !type.isInteger();
        default -> true;
      };
    }
  }

  /** The types of a channel, with OpenCL's numbers. */
  public enum ChannelType {
    SNORM_INT8(0x10D0, ScalarType.CHAR),
    SNORM_INT16(0x10D1, ScalarType.SHORT),
    UNORM_INT8(0x10D2, ScalarType.UCHAR),
    UNORM_INT16(0x10D3, ScalarType.USHORT),
    SIGNED_INT8(0x10D7, ScalarType.CHAR),
    SIGNED_INT16(0x10D8, ScalarType.SHORT),
    SIGNED_INT32(0x10D9, ScalarType.INT),
    UNSIGNED_INT8(0x10DA, ScalarType.UCHAR),
    UNSIGNED_INT16(0x10DB, ScalarType.USHORT),
    UNSIGNED_INT32(0x10DC, ScalarType.UINT),
    HALF_FLOAT(0x10DD, ScalarType.HALF),
    FLOAT(0x10DE, ScalarType.FLOAT);

    public final int number;
    public final ScalarType scalar;

    ChannelType(int number, ScalarType scalar) {
      this.number = number;
      this.scalar = scalar;
    }

    public static Optional<ChannelType> of(int number) {
      return Stream.of(values()).filter(type -> type.number == number).findFirst();
    }

    /** Whether a kernel sees its values as integers, and not as floats. */
    public boolean isInteger() {
      return name().contains("SIGNED");
    }

    /** What a write stores for a component, given as the bits of a float or an integer. */
    public long store(int component) {
      float real = Float.intBitsToFloat(component);
      long all = (1L << (8 * scalar.size())) - 1;
      long half = all >> 1;
      return switch (this) {
        case SNORM_INT8, SNORM_INT16 -> Math.clamp((long) Math.rint(real * half), -half - 1, half);
        case UNORM_INT8, UNORM_INT16 -> Math.clamp((long) Math.rint(real * all), 0, all);
        case SIGNED_INT8, SIGNED_INT16, SIGNED_INT32 -> Math.clamp(component, -half - 1, half);
        case UNSIGNED_INT8, UNSIGNED_INT16, UNSIGNED_INT32 ->
            Math.min(Integer.toUnsignedLong(component), all);
        case HALF_FLOAT -> Float.floatToFloat16(real);
        case FLOAT -> component;
      };
    }
  }

  /** The shape of the image that a buffer holds, if it holds one. */
  public static Optional<ImageShape> of(MemorySegment buffer) {
    if (buffer.byteSize() < HEADER_BYTES) {
      return Optional.empty();
    }
    MemorySegment header = buffer.asSlice(0, HEADER_BYTES);
    ByteBuffer words = header.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    Optional<Kind> kind = Kind.of(words.getInt(16));
    Optional<Order> order = Order.of(words.getInt(20));
    Optional<ChannelType> type = ChannelType.of(words.getInt(24));
    if (kind.isEmpty() || order.isEmpty() || type.isEmpty()) {
      return Optional.empty();
    }
    var shape =
        new ImageShape(
            kind.get(),
            order.get(),
            type.get(),
            words.getInt(),
            words.getInt(),
            words.getInt(),
            words.getInt());
    boolean isSound =
        shape.fits()
            && HEADER_BYTES + shape.pixelBytes() == buffer.byteSize()
            && header.mismatch(MemorySegment.ofArray(shape.header())) < 0;
    return isSound ? Optional.of(shape) : Optional.empty();
  }

  /** Whether it has pixels, and a buffer can hold them. */
  public boolean fits() {
    return Math.min(Math.min(width, height), Math.min(depth, layers)) > 0
        && (double) width * height * depth * layers * order.channels() * type.scalar.size()
            <= ArrayType.MAX_BYTES - HEADER_BYTES;
  }

  /** The size of all pixels together. */
  public int pixelBytes() {
    return width * height * depth * layers * order.channels() * type.scalar.size();
  }

  /** The pixels as an array. */
  public ArrayType pixelType() {
    return new ArrayType(type.scalar, order.channels(), width * height * depth * layers);
  }

  public byte[] header() {
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    header.putInt(width).putInt(height).putInt(depth).putInt(layers);
    header.putInt(kind.number).putInt(order.number).putInt(type.number);
    header.putInt(order.channels()).putInt(type.scalar.size());
    int sources = 0;
    int components = 0;
    for (int i = 0; i < 4; i++) {
      sources |= "0123zo".indexOf(order.sources.charAt(i)) << (8 * i);
      components |= i < order.channels() ? order.component(i) << (8 * i) : 0;
    }
    return header.putInt(sources).putInt(components).array();
  }

  /** The words that follow an image's values in a launch. */
  public String notation() {
    return "image_type %s image_width %s%s%s%s image_channel_order %s image_channel_data_type %s"
        .formatted(
            kind,
            width,
            kind.dimensions > 1 ? " image_height " + height : "",
            kind.dimensions > 2 ? " image_depth " + depth : "",
            kind.isArray() ? " image_array_size " + layers : "",
            order,
            type);
  }
}
