/*!
[config]
name: bitonic

[test]
name: bitonic
kernel_name: bitonic
dimensions: 1
global_size: 131072 0 0
local_size: 256 0 0
arg_in: 0 buffer uint[131072] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
!*/

// Each work-group sorts its part in local memory.
kernel void bitonic(global uint *keys) {
  local uint part[256];
  uint me = get_local_id(0);
  part[me] = keys[get_global_id(0)] * (uint)get_global_id(0);
  for (uint run = 2; run <= 256; run *= 2)
    for (uint gap = run / 2; gap > 0; gap /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      uint other = me ^ gap;
      if (other > me) {
        uint a = part[me], b = part[other];
        if ((a > b) == ((me & run) == 0)) {
          part[me] = b;
          part[other] = a;
        }
      }
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  keys[get_global_id(0)] = part[me];
}
