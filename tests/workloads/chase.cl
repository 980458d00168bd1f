/*!
[config]
name: chase

[test]
name: chase
kernel_name: chase
dimensions: 1
global_size: 131072 0 0
local_size: 256 0 0
arg_in: 0 buffer uint[131072] repeat 0
arg_in: 1 buffer uint[262144] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 2 int 48
!*/

// Scattered loads, each of which depends on the one before.
kernel void chase(global uint *out, global const uint *table, int hops) {
  uint at = get_global_id(0);
  for (int hop = 0; hop < hops; hop++)
    at = at * 1664525u + table[at >> 14];
  out[get_global_id(0)] = at;
}
