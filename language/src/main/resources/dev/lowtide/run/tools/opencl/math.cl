// Integer, math, common and geometric functions. Those of half compute in float, and round once.

#define MAD_HI(N, T) \
  BUILTIN T##N mad_hi(T##N a, T##N b, T##N c) { return mul_hi(a, b) + c; }
#define MAD_HI_OF(T, unused) EACH_WIDTH(MAD_HI, T)
EACH_INTEGER(MAD_HI_OF, )

#define SMOOTH(N, T)                                                 \
  HELPER T##N smooth(T##N low, T##N high, T##N x) {                  \
    T##N t = clamp((x - low) / (high - low), (T##N)0, (T##N)1);      \
    return t * t * (3 - 2 * t);                                      \
  }
EACH_WIDTH(SMOOTH, float)

#ifdef cl_khr_fp64
EACH_VECTOR_WIDTH(SMOOTH, double)
#define SMOOTHSTEP_OF_DOUBLE(N, unused)                              \
  BUILTIN double##N smoothstep(double low, double high, double##N x) { \
    return smooth((double##N)low, (double##N)high, x);               \
  }
EACH_VECTOR_WIDTH(SMOOTHSTEP_OF_DOUBLE, )
#endif

#ifdef cl_khr_fp16
#define EACH_GEOMETRIC_WIDTH(F, NAME) F(, NAME) F(2, NAME) F(3, NAME) F(4, NAME)
#define EACH_CROSS_WIDTH(F, NAME) F(3, NAME) F(4, NAME)

#define WRAP_UNARY(N, NAME) \
  HELPER float##N wide_##NAME(half##N x) { return NAME(convert_float##N(x)); }
#define DEFINE_UNARY(N, NAME) \
  BUILTIN half##N NAME(half##N x) { return convert_half##N(wide_##NAME(x)); }
#define UNARY(EACH, NAME) EACH(WRAP_UNARY, NAME) EACH(DEFINE_UNARY, NAME)
UNARY(EACH_WIDTH, asin)
UNARY(EACH_WIDTH, asinpi)
UNARY(EACH_WIDTH, degrees)
UNARY(EACH_WIDTH, exp2)
UNARY(EACH_WIDTH, log)
UNARY(EACH_WIDTH, radians)
UNARY(EACH_WIDTH, rsqrt)
UNARY(EACH_WIDTH, tgamma)
UNARY(EACH_GEOMETRIC_WIDTH, normalize)

#define WRAP_BINARY(N, NAME)                               \
  HELPER float##N wide_##NAME(half##N x, half##N y) {      \
    return NAME(convert_float##N(x), convert_float##N(y)); \
  }
#define DEFINE_BINARY(N, NAME) \
  BUILTIN half##N NAME(half##N x, half##N y) { return convert_half##N(wide_##NAME(x, y)); }
#define BINARY(EACH, NAME) EACH(WRAP_BINARY, NAME) EACH(DEFINE_BINARY, NAME)
BINARY(EACH_WIDTH, step)
BINARY(EACH_CROSS_WIDTH, cross)

// Any half times 2^64 overflows, and times 2^-64 vanishes, but both products are normal floats.
#define OTHERS(N, unused)                                                                  \
  BUILTIN half##N ldexp(half##N x, int##N k) {                                             \
    float##N power = as_float##N((clamp(k, -64, 64) + 127) << 23);                         \
    return convert_half##N(convert_float##N(x) * power);                                   \
  }                                                                                        \
  BUILTIN half##N smoothstep(half##N low, half##N high, half##N x) {                       \
    return convert_half##N(                                                                \
        smooth(convert_float##N(low), convert_float##N(high), convert_float##N(x)));       \
  }                                                                                        \
  BUILTIN half##N bitselect(half##N a, half##N b, half##N c) {                             \
    ushort##N bits = as_ushort##N(a) ^ ((as_ushort##N(a) ^ as_ushort##N(b)) & as_ushort##N(c)); \
    return as_half##N(bits);                                                               \
  }
EACH_WIDTH(OTHERS, )

#define WITH_SCALARS(N, unused)                                                 \
  BUILTIN half##N ldexp(half##N x, int k) { return ldexp(x, (int##N)k); }       \
  BUILTIN half##N step(half edge, half##N x) { return step((half##N)edge, x); } \
  BUILTIN half##N smoothstep(half low, half high, half##N x) {                  \
    return smoothstep((half##N)low, (half##N)high, x);                          \
  }
EACH_VECTOR_WIDTH(WITH_SCALARS, )
#endif
