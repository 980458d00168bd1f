// Each work-group adds up its values, in a tree. Its size must be a power of two.
kernel void sum(global const int *values, global int *sums, local int *partial) {
  uint i = get_local_id(0);
  partial[i] = values[get_global_id(0)];
  for (uint step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < step) partial[i] += partial[i + step];
  }
  if (i == 0) sums[get_group_id(0)] = partial[0];
}
