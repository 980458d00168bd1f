/*!
[config]
name: grey

[test]
name: grey
kernel_name: grey
dimensions: 1
global_size: 1048576 0 0
local_size: 128 0 0
arg_in: 0 buffer uchar[1048576] repeat 0
arg_in: 1 buffer uchar[3145728] repeat 60 29 64 77 61 233 210 8 196 44 137 95 21 176 199 45 164
!*/

// Loads of bytes that lie three apart.
kernel void grey(global uchar *out, global const uchar *rgb) {
  int i = get_global_id(0);
  out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}
