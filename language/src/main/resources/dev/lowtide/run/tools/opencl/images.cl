// Images and samplers, over buffers. The formulas are those of chapter 8 of OpenCL 1.2.
//
// Where that leaves a read undefined, the result is still a colour of the image: no addressing
// means clamping to the edge, and integer coordinates or colours are never filtered. A write
// outside the image goes past the end of its buffer, so that it is reported as a fault.

#pragma OPENCL FP_CONTRACT OFF

// The start of an image's buffer, as ImageShape writes it. The pixels follow.
typedef struct {
  int width, height, depth, layers;
  int kind, order, type;
  uint channels, channel_bytes;
  uint sources;     // A byte for each of r, g, b and a: the channel that holds it, ZERO or ONE.
  uint components;  // A byte for each channel: which of r, g, b and a it holds.
  uint unused[5];
} Image;

enum { ZERO = 4, ONE = 5, ADDRESSING = 0xe };

#define HEADER(image) __builtin_astype(image, constant Image *)
#define FLAGS(sampler) (*__builtin_astype(sampler, constant uint *))
#define UNSAMPLED (CLK_ADDRESS_NONE | CLK_FILTER_NEAREST)

// A sampler points to its flags. Those that the source declares point into this table.
#define EIGHT(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
static constant uint sampler_flags[64] = {EIGHT(0),  EIGHT(8),  EIGHT(16), EIGHT(24),
                                          EIGHT(32), EIGHT(40), EIGHT(48), EIGHT(56)};

__attribute__((always_inline)) constant uint *__translate_sampler_initializer(int flags) {
  return &sampler_flags[flags & 63];
}

// Pixels. A position is (x, y, z, layer).

HELPER int4 extent(constant Image *image) {
  return (int4)(image->width, image->height, image->depth, image->layers);
}

HELPER bool holds(constant Image *image, int4 at) {
  return all(as_uint4(at) < as_uint4(extent(image)));
}

HELPER uint first_channel(constant Image *image, int4 at) {
  uint4 p = as_uint4(at);
  return (((p.w * image->depth + p.z) * image->height + p.y) * image->width + p.x) * image->channels;
}

HELPER uint4 bytes_of(uint word) { return ((uint4)word >> (uint4)(0, 8, 16, 24)) & 0xff; }

#define GATHER(T, image, at)                                                                \
  (uint4)(((constant T *)(image + 1))[at.x], ((constant T *)(image + 1))[at.y],             \
          ((constant T *)(image + 1))[at.z], ((constant T *)(image + 1))[at.w])

// The bits of r, g, b and a. What the image lacks is zero, and so is all of the border.
HELPER uint4 load_bits(constant Image *image, int4 at) {
  if (!holds(image, at)) return 0;
  uint4 sources = bytes_of(image->sources);
  uint4 index = first_channel(image, at) + (sources >= ZERO ? 0 : sources);
  uint4 bits = image->channel_bytes == 1   ? GATHER(uchar, image, index)
               : image->channel_bytes == 2 ? GATHER(ushort, image, index)
                                           : GATHER(uint, image, index);
  return sources >= ZERO ? 0 : bits;
}

HELPER int4 with_sign(constant Image *image, uint4 bits) {
  uint spare = 32 - 8 * image->channel_bytes;
  return as_int4(bits << spare) >> spare;
}

HELPER uint4 load_ui(constant Image *image, int4 at) {
  return bytes_of(image->sources) == ONE ? 1 : load_bits(image, at);
}

HELPER int4 load_i(constant Image *image, int4 at) { return with_sign(image, load_ui(image, at)); }

HELPER float4 load_f(constant Image *image, int4 at) {
  uint4 bits = load_bits(image, at);
  int type = image->type;
  float4 colour;
  if (type == CLK_FLOAT) {
    colour = as_float4(bits);
  } else if (type == CLK_HALF_FLOAT) {
    ushort4 halves = convert_ushort4(bits);
    colour = vload_half4(0, (const half *)&halves);
  } else if (type == CLK_SNORM_INT8 || type == CLK_SNORM_INT16) {
    float step = type == CLK_SNORM_INT8 ? 1.0f / 127 : 1.0f / 32767;
    colour = fmax(convert_float4(with_sign(image, bits)) * step, -1.0f);
  } else {
    colour = convert_float4(bits) * (type == CLK_UNORM_INT8 ? 1.0f / 255 : 1.0f / 65535);
  }
  return bytes_of(image->sources) == ONE ? 1.0f : colour;
}

HELPER void store_bits(constant Image *image, int4 at, uint4 bits) {
  // By way of an integer, or else the optimizer drops the stores as ones to constant memory.
  global Image *pixels = (global Image *)(size_t)image + 1;
  uint first = first_channel(image, holds(image, at) ? at : (int4)(0, 0, 0, image->layers));
#pragma nounroll
  for (uint channel = 0; channel < image->channels; channel++) {
    uint component = image->components >> 8 * channel & 3;
    uint value = component < 2 ? (component ? bits.y : bits.x) : component < 3 ? bits.z : bits.w;
    if (image->channel_bytes == 1) {
      ((global uchar *)pixels)[first + channel] = value;
    } else if (image->channel_bytes == 2) {
      ((global ushort *)pixels)[first + channel] = value;
    } else {
      ((global uint *)pixels)[first + channel] = value;
    }
  }
}

HELPER uint largest(constant Image *image) { return ~0u >> (32 - 8 * image->channel_bytes); }

HELPER void store(constant Image *image, int4 at, uint4 colour) {
  store_bits(image, at, min(colour, largest(image)));
}

HELPER void store(constant Image *image, int4 at, int4 colour) {
  int most = largest(image) >> 1;
  store_bits(image, at, as_uint4(clamp(colour, -most - 1, most)));
}

HELPER void store(constant Image *image, int4 at, float4 colour) {
  int type = image->type;
  uint4 bits = as_uint4(colour);
  if (type == CLK_HALF_FLOAT) {
    ushort4 halves;
    vstore_half4(colour, 0, (half *)&halves);
    bits = convert_uint4(halves);
  } else if (type != CLK_FLOAT) {
    bool is_signed = type == CLK_SNORM_INT8 || type == CLK_SNORM_INT16;
    float most = (largest(image) & 0xffff) >> is_signed;
    float4 scaled = isnan(colour) ? 0.0f : colour * most;
    bits = as_uint4(convert_int4(rint(fmin(fmax(scaled, is_signed ? -most - 1 : 0.0f), most))));
  }
  store_bits(image, at, bits);
}

// Addressing.

// Brings a position into the image, unless it is to give the border's colour.
HELPER int4 address(constant Image *image, uint sampler, int4 at) {
  int4 size = extent(image);
  if ((sampler & ADDRESSING) == CLK_ADDRESS_REPEAT) {
    at = (int4)((at < 0 ? at + size : at >= size ? at - size : at).xyz, at.w);
  }
  int4 inside = clamp(at, (int4)0, size - 1);
  return (sampler & ADDRESSING) == CLK_ADDRESS_CLAMP ? (int4)(at.xyz, inside.w) : inside;
}

// Coordinates in pixels. They are kept within what an int holds, which also removes a NaN.
HELPER float4 in_pixels(constant Image *image, uint sampler, float4 at) {
  float4 s = at;
  if ((sampler & ADDRESSING) == CLK_ADDRESS_REPEAT) {
    s = s - floor(s);
  } else if ((sampler & ADDRESSING) == CLK_ADDRESS_MIRRORED_REPEAT) {
    s = fabs(s - 2.0f * rint(0.5f * s));
  }
  s = sampler & CLK_NORMALIZED_COORDS_TRUE ? s * convert_float4(extent(image)) : at;
  return fmin(fmax((float4)(s.xyz, rint(at.w)), -0x1p30f), 0x1p30f);
}

HELPER int4 nearest(constant Image *image, uint sampler, int4 at) {
  return address(image, sampler, at);
}

HELPER int4 nearest(constant Image *image, uint sampler, float4 at) {
  return address(image, sampler, convert_int4(floor(in_pixels(image, sampler, at))));
}

HELPER float4 filtered(constant Image *image, uint sampler, int4 at, int dimensions) {
  return load_f(image, nearest(image, sampler, at));
}

// One loop serves both filters, so that the code to load a pixel is there only once.
HELPER float4 filtered(constant Image *image, uint sampler, float4 at, int dimensions) {
  int axes = sampler & CLK_FILTER_LINEAR ? dimensions : 0;
  float4 point = in_pixels(image, sampler, at) - ((int4)(0, 1, 2, 3) < axes ? 0.5f : 0.0f);
  int4 first = convert_int4(floor(point));
  float4 far_share = (int4)(0, 1, 2, 3) < axes ? point - floor(point) : 0.0f;
  float4 sum = 0.0f;
#pragma nounroll
  for (int corner = 0; corner < 1 << axes; corner++) {
    int4 step = (int4)corner >> (int4)(0, 1, 2, 3) & 1;
    float4 share = step != 0 ? far_share : 1.0f - far_share;
    float4 colour = load_f(image, address(image, sampler, first + step));
    sum = axes == 0 ? colour : sum + share.x * share.y * share.z * colour;
  }
  return sum;
}

// llc cannot widen a vector of two on R600. These change no result, but keep its lanes apart.
HELPER int first(int c) { return min(c, 1 << 30); }
HELPER int second(int c) { return max(c, -(1 << 30)); }
HELPER float first(float c) { return fmin(c, MAXFLOAT); }
HELPER float second(float c) { return fmax(c, -MAXFLOAT); }

// The built-in functions. PLACE turns their coordinate c into a position of type T4.

#define PLACE_1D(T4, c) (T4)(c, 0, 0, 0)
#define PLACE_1D_ARRAY(T4, c) (T4)(first(c.x), 0, 0, second(c.y))
#define PLACE_2D(T4, c) (T4)(first(c.x), second(c.y), 0, 0)
#define PLACE_2D_ARRAY(T4, c) (T4)(c.xy, 0, c.z)
#define PLACE_3D(T4, c) (T4)(c.xyz, 0)

// The parameters come last, since they may be two or three.
#define READS(DIMENSIONS, sampler, at, ...)                                                 \
  BUILTIN float4 read_imagef(__VA_ARGS__) {                                                 \
    return filtered(HEADER(image), sampler, at, DIMENSIONS);                                \
  }                                                                                         \
  IF_HALF(BUILTIN half4 read_imageh(__VA_ARGS__) {                                          \
    return convert_half4(filtered(HEADER(image), sampler, at, DIMENSIONS));                 \
  })                                                                                        \
  BUILTIN int4 read_imagei(__VA_ARGS__) {                                                   \
    return load_i(HEADER(image), nearest(HEADER(image), sampler, at));                      \
  }                                                                                         \
  BUILTIN uint4 read_imageui(__VA_ARGS__) {                                                 \
    return load_ui(HEADER(image), nearest(HEADER(image), sampler, at));                     \
  }

#define UNSAMPLED_READS(IMAGE, N, PLACE) \
  READS(0, UNSAMPLED, PLACE(int4, c), read_only IMAGE image, int##N c)

#define ALL_READS(IMAGE, N, PLACE, DIMENSIONS)                                              \
  UNSAMPLED_READS(IMAGE, N, PLACE)                                                          \
  READS(DIMENSIONS, FLAGS(s), PLACE(int4, c), read_only IMAGE image, sampler_t s, int##N c) \
  READS(DIMENSIONS, FLAGS(s), PLACE(float4, c), read_only IMAGE image, sampler_t s, float##N c)

#define WRITE(NAME, COLOUR, value, IMAGE, N, PLACE)                    \
  BUILTIN void NAME(write_only IMAGE image, int##N c, COLOUR colour) { \
    store(HEADER(image), PLACE(int4, c), value);                       \
  }

#define WRITES(...)                                 \
  WRITE(write_imagef, float4, colour, __VA_ARGS__)  \
  WRITE(write_imagei, int4, colour, __VA_ARGS__)    \
  WRITE(write_imageui, uint4, colour, __VA_ARGS__)  \
  IF_HALF(WRITE(write_imageh, half4, convert_float4(colour), __VA_ARGS__))

#define QUERY(T, NAME, IMAGE, value) \
  BUILTIN T NAME(IMAGE image) {      \
    constant Image *h = HEADER(image); \
    return value;                    \
  }

#define QUERIES_1D(IMAGE)                            \
  QUERY(int, get_image_width, IMAGE, h->width)       \
  QUERY(int, get_image_channel_order, IMAGE, h->order) \
  QUERY(int, get_image_channel_data_type, IMAGE, h->type)

#define QUERIES_2D(IMAGE)                        \
  QUERIES_1D(IMAGE)                              \
  QUERY(int, get_image_height, IMAGE, h->height) \
  QUERY(int2, get_image_dim, IMAGE, extent(h).xy)

#define QUERIES_3D(IMAGE)                        \
  QUERIES_1D(IMAGE)                              \
  QUERY(int, get_image_height, IMAGE, h->height) \
  QUERY(int, get_image_depth, IMAGE, h->depth)   \
  QUERY(int4, get_image_dim, IMAGE, (int4)(extent(h).xyz, 0))

#define QUERIES(ACCESS)                                                  \
  QUERIES_1D(ACCESS image1d_t)                                           \
  QUERIES_1D(ACCESS image1d_buffer_t)                                    \
  QUERIES_1D(ACCESS image1d_array_t)                                     \
  QUERIES_2D(ACCESS image2d_t)                                           \
  QUERIES_2D(ACCESS image2d_array_t)                                     \
  QUERY(size_t, get_image_array_size, ACCESS image1d_array_t, h->layers) \
  QUERY(size_t, get_image_array_size, ACCESS image2d_array_t, h->layers)

UNSAMPLED_READS(image1d_buffer_t, , PLACE_1D)
ALL_READS(image1d_t, , PLACE_1D, 1)
ALL_READS(image1d_array_t, 2, PLACE_1D_ARRAY, 1)
ALL_READS(image2d_t, 2, PLACE_2D, 2)
ALL_READS(image2d_array_t, 4, PLACE_2D_ARRAY, 2)
ALL_READS(image3d_t, 4, PLACE_3D, 3)

WRITES(image1d_buffer_t, , PLACE_1D)
WRITES(image1d_t, , PLACE_1D)
WRITES(image1d_array_t, 2, PLACE_1D_ARRAY)
WRITES(image2d_t, 2, PLACE_2D)
WRITES(image2d_array_t, 4, PLACE_2D_ARRAY)

QUERIES(read_only)
QUERIES(write_only)
QUERIES_3D(read_only image3d_t)

#ifdef cl_khr_3d_image_writes
WRITES(image3d_t, 4, PLACE_3D)
QUERIES_3D(write_only image3d_t)
#endif
