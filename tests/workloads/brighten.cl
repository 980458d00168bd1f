/*!
[config]
name: brighten

[test]
name: brighten
kernel_name: brighten
dimensions: 1
global_size: 4194304 0 0
local_size: 256 0 0
arg_in: 0 buffer uchar[4194304] repeat 0
arg_in: 1 buffer uchar[4194304] repeat 60 29 64 77 61 233 210 8 196 44 137 95 21 176 199 45 164
arg_in: 2 int 37
!*/

// Each work-item loads and stores one byte.
kernel void brighten(global uchar *out, global const uchar *in, int amount) {
  size_t i = get_global_id(0);
  out[i] = min(in[i] * 9 / 8 + amount, 255);
}
