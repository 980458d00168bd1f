// Addresses that advance with a loop's counter, and some that only seem to.

kernel void rows_and_columns(global int *out, global const int *in, int n) {
  int x = get_global_id(0), sum = 0;
  for (int k = 0; k < n % 9; k++) sum += in[x * 3 + k] * in[k * (n & 3) + x];
  out[x] = sum;
}

kernel void backwards(global int *out, global const short *in, int n) {
  int x = get_global_id(0), sum = 0;
  for (int k = n & 7; k > -3; k--) sum = sum * 3 + in[x + 2 * k + 5] - in[x + 2 * k + 7];
  out[x] = sum;
}

kernel void several_bases(global int *out, global const int *a, constant int *b, int n) {
  int x = get_global_id(0), sum = 0;
  for (int k = 1; k <= (n & 7); k += 2) sum ^= a[(k << 2) * (n & 1) + x] + b[(k << 2) * (n & 1) + x];
  out[x] = sum;
}

kernel void members(global int *out, global const int4 *in, uchar step) {
  size_t x = get_global_id(0);
  int sum = 0;
  for (size_t k = x; k < 20; k += step % 4 + 1) sum += in[k].y - in[k + 1].w;
  out[x] = sum;
}

// The index wraps around, from 2^32 - 2 to 5.
kernel void wrapping(global int *out, global const int *in, uint n) {
  int sum = 0;
  uint start = 0xfffffffe - (n & 1);
  for (uint k = start; k != (n & 3) + 2; k++) sum = sum * 5 + in[k - start];
  for (uchar k = 254 + (n & 1); k != (n & 3); k++) sum += in[k];
  out[get_global_id(0)] = sum;
}

// The work-item reads what it has written, so the scalar cache will not do.
kernel void own_writes(global int *out, global int *data, int n) {
  int sum = 0;
  if (get_global_id(0) != 0) return;
  for (int k = 0; k < (n & 7); k++) {
    sum += data[k];
    data[(k + sum) & 7] = sum;
  }
  out[0] = sum;
}
