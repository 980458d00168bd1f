/*!
[config]
name: the notation of arguments
clc_version_min: 11
build_options: -D BIAS=3
kernel_name: copy
global_size: 4 0 0

[test]
name: numbers as in C
arg_in: 1 buffer int[4] 0x1f 010 \
                        -1 4294967298  # wraps around
arg_out: 0 buffer int[4] 34 11 2 5

[test]
name: a NumPy file that run --save wrote
arg_in: 1 buffer int[4] @saved.npy
arg_out: 0 buffer int[4] 7 8 7 8

[test]
name: a raw file that run --save wrote
arg_in: 1 buffer int[4] @saved.bin
arg_out: 0 buffer int[4] repeat 7 8

[test]
name: random values are the same on every run
arg_in: 1 buffer int[4] random
arg_out: 0 buffer int[4] @random.npy

[test]
name: an expected failure
expect_test_fail: true
arg_in: 1 buffer int[4] repeat 0
arg_out: 0 buffer int[4] repeat 0

[test]
name: values, null and tolerances
kernel_name: values
dimensions: 2
global_size: 1 2 0
local_size: NULL
arg_in: 1 float3 0x1.8p1 1e-3 inf
arg_in: 2 uchar[8] 5 0 0 0 6 0 0 0
arg_in: 3 buffer int[1] NULL
arg_out: 0 buffer float3[2] 8 5.0010004 inf  9.000001 6.001 inf tolerance 2 ulp
!*/

kernel void copy(global int *out, global const int *in) {
  out[get_global_id(0)] = in[get_global_id(0)] + BIAS;
}

typedef struct { int first, second; } Pair;

kernel void values(global float3 *out, float3 v, Pair pair, global int *absent) {
  int row = get_global_id(1);
  out[row] = v + (float)(row ? pair.second : pair.first) + (absent ? 100.0f : 0.0f);
}
