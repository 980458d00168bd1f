/*!
[config]
name: transpose

[test]
name: transpose
kernel_name: transpose
dimensions: 2
global_size: 1024 1024 0
local_size: 16 16 0
arg_in: 0 buffer int[1048576] repeat 0
arg_in: 1 buffer int[1048576] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 2 int 1024
!*/

// Tiles of 16 by 16 go through local memory.
kernel void transpose(global int *out, global const int *in, int n) {
  local int tile[16][17];
  int x = get_local_id(0), y = get_local_id(1);
  tile[y][x] = in[get_global_id(1) * n + get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(get_group_id(0) * 16 + y) * n + get_group_id(1) * 16 + x] = tile[x][y];
}
