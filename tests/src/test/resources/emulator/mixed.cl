// A little of everything that R600's translation has: a divergent loop, LDS, a barrier, indexed registers and byte stores.
kernel void mixed(global uint *out) {
  local uint shared[64];
  uint id = get_local_id(0), total = 0;
  volatile uint own[4];
  float sum = 0;
  for (uint n = id; n > 1; n = n % 2 ? n - 1 : n / 2) {
    total += 1000 / n;
    sum += 0x1p-125f / n;
  }
  own[total % 4] = total;
  total += own[total % 4];
  shared[total % 64] = total;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&shared[id ^ 1], out[id + 64] + 1);
  out[id] = shared[id ^ 1] + as_uint(sum);
  ((global uchar *)out)[512 + id] = total;
}
