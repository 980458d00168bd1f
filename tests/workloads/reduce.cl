/*!
[config]
name: reduce

[test]
name: reduce
kernel_name: reduce
dimensions: 1
global_size: 1048576 0 0
local_size: 256 0 0
arg_in: 0 buffer int[4096] repeat 0
arg_in: 1 buffer int[1048576] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
!*/

// A tree of sums in local memory, with a barrier at each level.
kernel void reduce(global int *sums, global const int *in) {
  local int part[256];
  int me = get_local_id(0);
  part[me] = in[get_global_id(0)];
  for (int gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < gap)
      part[me] += part[me + gap];
  }
  if (me == 0)
    sums[get_group_id(0)] = part[0];
}
