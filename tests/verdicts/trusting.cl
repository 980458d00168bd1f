// Sound kernels that most launches put at fault. check must find those that they are meant for.

// The host promises that no two work-items of a frontier give one node different costs.
kernel void frontier(global const int2 *nodes, global const int *edges, global char *active,
                     global const char *visited, global int *cost, int count) {
  int me = get_global_id(0);
  if (me < count && active[me]) {
    active[me] = 0;
    for (int i = nodes[me].x; i < nodes[me].x + nodes[me].y; i++) {
      if (!visited[edges[i]]) cost[edges[i]] = cost[me] + 1;
    }
  }
}

// The places are a permutation.
kernel __attribute__((reqd_work_group_size(64, 1, 1))) void scatter(
    global int *out, global const int *places, global const int *values) {
  out[places[get_global_id(0)]] = values[get_global_id(0)];
}

// Only the strides say that a group is 12 by 12, and the matrix is larger than the grid.
kernel void update(global int *m, local int *row, local int *column, int size) {
  int x = get_local_id(0), y = get_local_id(1);
  int left = (get_group_id(0) + 1) * 12, top = (get_group_id(1) + 1) * 12;
  row[y * 12 + x] = m[y * size + left + x];
  column[y * 12 + x] = m[(top + y) * size + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  m[(top + y) * size + left + x] ^= column[y * 12 + 11] & row[11 * 12 + x];
}
