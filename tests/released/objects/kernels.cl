// The source of si.o and r600.o.
constant int squares[8] = {0, 1, 4, 9, 16, 25, 36, 49};

kernel void look_up(global int *out, global const int *index, int bias) {
  int i = get_global_id(0) - get_global_offset(0);
  out[i] = squares[index[i]] + bias + get_global_offset(0);
}

kernel void reverse(global float *data, local float *shared, float scale) {
  int i = get_local_id(0);
  shared[i] = data[get_global_id(0)] * scale;
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = shared[get_local_size(0) - 1 - i];
}

kernel void tally(global uint *total, global const uint *divisors, uint pick) {
  volatile uint quotients[4];
  for (int k = 0; k < 4; k++) quotients[k] = (100 * k) / divisors[get_global_id(0)];
  atomic_add(total, quotients[pick]);
}
