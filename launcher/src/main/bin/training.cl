// The start script runs this, if clang is there, to learn which classes OpenCL C needs.

/*!
[config]
[test]
kernel_name: training
dimensions: 2
global_size: 256 128 0
local_size: 16 16 0
arg_out: 0 buffer float[32768] repeat 0
arg_in: 1 buffer float[32768] repeat 1 2 3
arg_in: 2 int 256

[test]
kernel_name: brief
global_size: 65536 0 0
local_size: 128 0 0
arg_in: 0 buffer uchar[65536] repeat 0
arg_in: 1 buffer int[65536] repeat 1 2 3
!*/

kernel void training(global float *out, global const float *in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int i = max(x - 2, 0); i < x; i++) sum += in[y * width + i] * 0.5f;
  out[y * width + x] = sqrt(sum);
}

kernel void brief(global uchar *out, global const int *in) {
  size_t i = get_global_id(0);
  out[i] = min(in[i] * 3, 255);
}
