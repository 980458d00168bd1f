/*!
[config]
name: blur

[test]
name: blur
kernel_name: blur
dimensions: 2
global_size: 1024 1024 0
local_size: 8 8 0
arg_in: 0 buffer float[1048576] repeat 0
arg_in: 1 buffer float[1048576] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 2 int 1024
arg_in: 3 int 1024
!*/

// Narrow 2-D groups, with coordinates clamped at the edges. The sums are exact.
kernel void blur(global float *out, global const float *in, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
  out[y * width + x] = sum * 0.125f;
}
