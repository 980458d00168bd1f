// What every part of the library starts with. The library has the built-in functions that libclc
// lacks or gets wrong, and may call the others. BuiltinLibrary says which part has which function.
//
// Declaring one overload hides clang's others of that name. So a part that needs those first
// wraps them in helpers.

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define IF_HALF(...) __VA_ARGS__
#else
#define IF_HALF(...)
#endif

#ifdef cl_khr_fp64
#define IF_DOUBLE(...) __VA_ARGS__
#else
#define IF_DOUBLE(...)
#endif

#define BUILTIN __attribute__((overloadable, always_inline))
#define HELPER static inline __attribute__((overloadable, always_inline))

// Each of these repeats the macro F. A scalar has the empty width.
#define EACH_VECTOR_WIDTH(F, ...) \
  F(2, __VA_ARGS__) F(3, __VA_ARGS__) F(4, __VA_ARGS__) F(8, __VA_ARGS__) F(16, __VA_ARGS__)

#define EACH_WIDTH(F, ...) F(, __VA_ARGS__) EACH_VECTOR_WIDTH(F, __VA_ARGS__)

#define EACH_INTEGER(F, ...)                                                            \
  F(char, __VA_ARGS__) F(uchar, __VA_ARGS__) F(short, __VA_ARGS__) F(ushort, __VA_ARGS__) \
  F(int, __VA_ARGS__) F(uint, __VA_ARGS__) F(long, __VA_ARGS__) F(ulong, __VA_ARGS__)

#define EACH_FLOAT(F, ...) \
  IF_HALF(F(half, __VA_ARGS__)) F(float, __VA_ARGS__) IF_DOUBLE(F(double, __VA_ARGS__))

#define EACH_TYPE(F, ...) EACH_INTEGER(F, __VA_ARGS__) EACH_FLOAT(F, __VA_ARGS__)

#define EACH_LANE(N) _Pragma("unroll") for (int lane = 0; lane < N; lane++)
