/*!
[config]
name: convolve

[test]
name: convolve
kernel_name: convolve
dimensions: 2
global_size: 512 512 0
local_size: 64 4 0
arg_in: 0 buffer float[262144] repeat 0
arg_in: 1 buffer float[268324] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 2 buffer float[49] repeat 0.25 1 -0.5 2
arg_in: 3 int 7
!*/

// A 7 by 7 filter. The sums are exact, so they do not depend on fused multiply-adds.
kernel void convolve(global float *out, global const float *in, constant float *filter, int size) {
  int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
  float sum = 0;
  for (int row = 0; row < size; row++)
    for (int column = 0; column < size; column++)
      sum += filter[row * size + column] * in[(y + row) * (width + size - 1) + x + column];
  out[y * width + x] = sum;
}
