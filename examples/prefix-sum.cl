// Each work-group turns its numbers into running totals: 1 2 3 4 becomes 1 3 6 10.

int before(local const int *sums, int i, int distance) {
  return i >= distance ? sums[i - distance] : 0;
}

kernel void prefix_sum(global int *x) {
  local int sums[4];
  int i = get_local_id(0);
  sums[i] = x[get_global_id(0)];
  for (int distance = 1; distance < 4; distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int earlier = before(sums, i, distance);
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[i] += earlier;
  }
  x[get_global_id(0)] = sums[i];
}

/*!
[config]
[test]
name: two groups
global_size: 8 0 0
local_size: 4 0 0
arg_in: 0 buffer int[8] 1 2 3 4 10 20 30 40
arg_out: 0 buffer int[8] 1 3 6 10 10 30 60 100
!*/
