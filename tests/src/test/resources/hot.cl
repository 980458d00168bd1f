/*!
[config]
dimensions: 1

[test]
name: barriers in nested loops and arms
kernel_name: turns
global_size: 512 0 0
local_size: 8 0 0
arg_in: 0 buffer uint4[512] random
arg_in: 1 local uint[8]
arg_in: 2 int 3

[test]
name: one long loop
kernel_name: spin
global_size: 1 0 0
arg_in: 0 buffer ulong[1] 12345
arg_in: 1 buffer uchar[16] random
arg_in: 2 int 300000
!*/

kernel void turns(global uint4 *data, local uint *shared, int rounds) {
  uint4 mine = data[get_global_id(0)];
  int me = get_local_id(0);
  for (int round = 0; round < rounds; round++) {
    for (int step = 0; step <= round; step++) {
      if ((get_group_id(0) + step) % 3 != 0) {
        shared[me] = mine.x + step;
        barrier(CLK_LOCAL_MEM_FENCE);
        mine.y += shared[(me + round + 1) % 8];
        barrier(CLK_LOCAL_MEM_FENCE);
      }
      mine = mine.yzwx ^ rotate(mine, (uint4)(step + 1));
    }
  }
  data[get_global_id(0)] = mine;
}

kernel void spin(global ulong *state, global const uchar *salt, int trips) {
  ulong x = *state;
  for (int i = 0; i < trips; i++) {
    x = x * 6364136223846793005UL + (uint)(x >> 40) % (salt[i & 15] + 1u);
  }
  *state = x;
}
