/*!
[config]
name: histogram

[test]
name: histogram
kernel_name: histogram
dimensions: 1
global_size: 65536 0 0
local_size: 256 0 0
arg_in: 0 buffer uint[65536] repeat 0
arg_in: 1 buffer uchar[2097152] repeat 60 29 64 77 61 233 210 8 196 44 137 95 21 176 199 45 164
arg_in: 2 int 32
!*/

// Loads of bytes, and atomics on local memory. Each work-group has its own counts.
kernel void histogram(global uint *counts, global const uchar *in, int each) {
  local uint own[256];
  own[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < each; i++)
    atomic_inc(&own[(in[i * get_global_size(0) + get_global_id(0)] + i) & 255]);
  barrier(CLK_LOCAL_MEM_FENCE);
  counts[get_global_id(0)] = own[get_local_id(0)];
}
