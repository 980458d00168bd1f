// Saturating conversions to integers, and conversions to floats that round in one direction.
// There are thousands, so the three macros at the end each define the overloads of one name.
//
// Rounding works on integers. So it is exact even where the hardware flushes denormals.

typedef enum { TO_NEAREST, TO_ZERO, UPWARD, DOWNWARD } Rounding;

#define ROUNDING TO_ZERO
#define ROUNDING_rte TO_NEAREST
#define ROUNDING_rtz TO_ZERO
#define ROUNDING_rtp UPWARD
#define ROUNDING_rtn DOWNWARD

// The bits of (-1)^negative * significand * 2^scale in the IEEE format that has `width` bits, of
// which `fraction` follow the exponent. The rounding is not TO_NEAREST.
HELPER ulong encode(
    bool negative, ulong significand, int scale, int width, int fraction, Rounding rounding) {
  int bias = (1 << (width - fraction - 2)) - 1;
  ulong infinity = (ulong)(2 * bias + 1) << fraction;
  bool away = rounding == (negative ? DOWNWARD : UPWARD);

  // Denormals have the exponent of the smallest normal number.
  int exponent = max(63 - (int)clz(significand | 1) + scale, 1 - bias);
  int dropped = min(exponent - fraction - scale, 63);
  ulong kept = dropped > 0 ? significand >> dropped : significand << -dropped;
  bool inexact = dropped > 0 && kept << dropped != significand;

  // The leading bit of `kept` adds one to the exponent's field, and so does a carry from rounding.
  ulong bits = ((ulong)(exponent + bias - 1) << fraction) + kept + (away && inexact);
  bits = exponent > bias ? infinity - !away : bits;
  return (ulong)negative << (width - 1) | (significand == 0 ? 0 : bits);
}

// narrow(x, ...) is encode for a number of any type.
#define NARROW_INTEGER(S, unused)                                              \
  HELPER ulong narrow(S x, int width, int fraction, Rounding rounding) {       \
    return encode(x < 0, x < 0 ? -(ulong)x : x, 0, width, fraction, rounding); \
  }
EACH_INTEGER(NARROW_INTEGER, )

#define NARROW_FLOAT(S, BITS, FRACTION, BIAS)                                                  \
  HELPER ulong narrow(S x, int width, int fraction, Rounding rounding) {                       \
    BITS bits = as_##BITS(x);                                                                  \
    bool negative = bits >> (8 * sizeof(S) - 1);                                               \
    int field = bits >> FRACTION & (2 * BIAS + 1);                                             \
    ulong tail = bits & ((1ul << FRACTION) - 1);                                               \
    ulong significand = field == 0 ? tail : tail | 1ul << FRACTION;                            \
    ulong finite =                                                                             \
        encode(negative, significand, max(field, 1) - BIAS - FRACTION, width, fraction, rounding); \
    ulong infinity = (1ul << (width - 1)) - (1ul << fraction);                                 \
    ulong quiet = (ulong)(tail != 0) << (fraction - 1);                                        \
    return field <= 2 * BIAS ? finite : (ulong)negative << (width - 1) | infinity | quiet;     \
  }
IF_HALF(NARROW_FLOAT(half, ushort, 10, 15))
NARROW_FLOAT(float, uint, 23, 127)
IF_DOUBLE(NARROW_FLOAT(double, ulong, 52, 1023))

// to_half(x, rounding) and the others. A type with fewer bits than the result converts exactly.
#define TO_FLOAT(S, D, BITS, FRACTION)                                                  \
  HELPER D to_##D(S x, Rounding rounding) {                                             \
    return sizeof(S) < sizeof(D) ? (D)x                                                 \
                                 : as_##D((BITS)narrow(x, 8 * sizeof(D), FRACTION, rounding)); \
  }
#ifdef cl_khr_fp16
EACH_TYPE(TO_FLOAT, half, ushort, 10)
#endif
EACH_TYPE(TO_FLOAT, float, uint, 23)
#ifdef cl_khr_fp64
EACH_TYPE(TO_FLOAT, double, ulong, 52)
#endif

// whole(x, rounding) is a float that a cast, which drops the fraction, makes the right integer.
#define WHOLE(S, WIDE)                           \
  HELPER WIDE whole(S x, Rounding rounding) {    \
    return rounding == TO_NEAREST ? rint((WIDE)x) \
           : rounding == UPWARD   ? ceil((WIDE)x) \
           : rounding == DOWNWARD ? floor((WIDE)x) \
                                  : x;           \
  }
IF_HALF(WHOLE(half, float))
WHOLE(float, float)
IF_DOUBLE(WHOLE(double, double))

// to_char(x, rounding) and the others saturate.
#define SATURATE_INTEGER(S, D, LEAST, MOST)                                           \
  HELPER D to_##D(S x, Rounding rounding) {                                           \
    return x < 0 ? ((long)x < LEAST ? LEAST : (D)x) : ((ulong)x > MOST ? MOST : (D)x); \
  }

// A float may not hold MOST, but it does hold MOST + 1, which is a power of two.
#define SATURATE_FLOAT(S, D, LEAST, MOST)                                             \
  HELPER D to_##D(S x, Rounding rounding) {                                           \
    __auto_type y = whole(x, rounding);                                               \
    return y != y ? 0 : y <= LEAST ? LEAST : y >= 2.0f * (MOST / 2 + 1) ? MOST : (D)y; \
  }

#define SATURATE(...) \
  EACH_INTEGER(SATURATE_INTEGER, __VA_ARGS__) EACH_FLOAT(SATURATE_FLOAT, __VA_ARGS__)
SATURATE(char, CHAR_MIN, CHAR_MAX)
SATURATE(uchar, 0, UCHAR_MAX)
SATURATE(short, SHRT_MIN, SHRT_MAX)
SATURATE(ushort, 0, USHRT_MAX)
SATURATE(int, INT_MIN, INT_MAX)
SATURATE(uint, 0, UINT_MAX)
SATURATE(long, LONG_MIN, LONG_MAX)
SATURATE(ulong, 0, ULONG_MAX)

#define CONVERT_SCALAR(S, NAME, D, MODE) \
  BUILTIN D NAME(S x) { return to_##D(x, ROUNDING##MODE); }

#define CONVERT_VECTOR(S, NAME, D, N, MODE)                        \
  BUILTIN D##N NAME(S##N x) {                                      \
    D##N result = 0;                                               \
    EACH_LANE(N) result[lane] = to_##D(x[lane], ROUNDING##MODE);   \
    return result;                                                 \
  }

#define STORE_HALF(SPACE, S, NAME, N, LANES, STRIDE, MODE)                    \
  BUILTIN void NAME(S##N x, size_t offset, SPACE half *p) {                   \
    SPACE ushort *first = (SPACE ushort *)p + offset * STRIDE;                \
    EACH_LANE(LANES) first[lane] = narrow(((S *)&x)[lane], 16, 10, ROUNDING##MODE); \
  }

#define STORE_HALF_ANYWHERE(...) \
  STORE_HALF(global, __VA_ARGS__) STORE_HALF(local, __VA_ARGS__) STORE_HALF(private, __VA_ARGS__)

// DEFINE_SCALAR_CONVERSION(convert_int_sat_rte, int, _rte)
#define DEFINE_SCALAR_CONVERSION(...) EACH_TYPE(CONVERT_SCALAR, __VA_ARGS__)

// DEFINE_VECTOR_CONVERSION(convert_float4_rtz, float, 4, _rtz)
#define DEFINE_VECTOR_CONVERSION(...) EACH_TYPE(CONVERT_VECTOR, __VA_ARGS__)

// DEFINE_HALF_STORE(vstorea_half3_rtp, 3, 3, 4, _rtp): the width, its lanes, and their stride.
#define DEFINE_HALF_STORE(...) \
  STORE_HALF_ANYWHERE(float, __VA_ARGS__) IF_DOUBLE(STORE_HALF_ANYWHERE(double, __VA_ARGS__))
