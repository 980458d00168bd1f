/*!
[config]
name: mix64

[test]
name: mix64
kernel_name: mix64
dimensions: 1
global_size: 131072 0 0
local_size: 256 0 0
arg_in: 0 buffer ulong[131072] repeat 0
arg_in: 1 int 48
!*/

// 64-bit multiplies, shifts and additions.
kernel void mix64(global ulong *out, int rounds) {
  ulong state = get_global_id(0), sum = 0;
  for (int round = 0; round < rounds; round++) {
    state = state * 6364136223846793005ul + 1442695040888963407ul;
    sum += (state ^ (state >> 29)) >> (state >> 60);
  }
  out[get_global_id(0)] = sum;
}
