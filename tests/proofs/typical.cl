// Kernels of the usual kinds, without loops or with short ones. All are proved on both targets.

kernel void add(global const float *a, global const float *b, global float *sum) {
  size_t i = get_global_id(0);
  sum[i] = a[i] + b[i];
}

kernel void axpy(global float *y, global const float *x, float a, int n) {
  int i = get_global_id(0);
  if (i < n) y[i] = a * x[i] + y[i];
}

kernel void relu(global float *x) {
  size_t i = get_global_id(0);
  x[i] = fmax(x[i], 0.0f);
}

kernel void blend(global float4 *out, global const float4 *a, global const float4 *b, float t) {
  size_t i = get_global_id(0);
  out[i] = a[i] * (1.0f - t) + b[i] * t;
}

kernel void transpose(global int *out, global const int *in, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) out[x * height + y] = in[y * width + x];
}

kernel void stencil(global float *out, global const float *in, int n) {
  int i = get_global_id(0);
  if (i > 0 && i < n - 1) out[i] = 0.25f * in[i - 1] + 0.5f * in[i] + 0.25f * in[i + 1];
}

kernel void gather(global uint *out, global const uint *in, global const uint *index) {
  size_t i = get_global_id(0);
  out[i] = in[index[i]];
}

kernel void brighten(global uchar *pixels, uchar amount) {
  size_t i = get_global_id(0);
  pixels[i] = add_sat(pixels[i], amount);
}

kernel void grey(global uchar *out, global const uchar4 *in) {
  size_t i = get_global_id(0);
  uchar4 p = in[i];
  out[i] = (77 * p.x + 150 * p.y + 29 * p.z) >> 8;
}

kernel void hash(global uint *out, uint seed) {
  uint h = get_global_id(0) ^ seed;
  h = (h ^ h >> 16) * 0x85ebca6b;
  h = (h ^ h >> 13) * 0xc2b2ae35;
  out[get_global_id(0)] = rotate(h, 7u) ^ h >> 16;
}

kernel void wide(global ulong *x, ulong factor, ulong addend) {
  size_t i = get_global_id(0);
  x[i] = x[i] * factor + addend;
}

kernel void classify(global int *out, global const int *in, int low, int high) {
  size_t i = get_global_id(0);
  int v = in[i];
  if (v < low) out[2 * i] = low - v;
  else if (v > high) out[2 * i + 1] = in[i + 1];
  else out[2 * i] = out[2 * i + 1] = 0;
}

kernel void filter(global int *out, global const short *in, constant int *taps) {
  size_t i = get_global_id(0);
  int sum = 0;
#pragma nounroll
  for (int k = 0; k < 5; k++) sum += in[i + k] * taps[k];
  out[i] = sum;
}

kernel void convert(global float *out, global const int *in, global int *back) {
  size_t i = get_global_id(0);
  out[i] = in[i] * 0.5f;
  back[i] = out[i] * 3.0f;
}

constant int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};

kernel void table(global int *out) {
  size_t i = get_global_id(0);
  out[i] = primes[out[i] & 7];
}

kernel void mode(global int *out, int which) {
  size_t i = get_global_id(0);
  switch (which) {
    case 0: out[i] += 1; break;
    case 1: out[i + 1] = which; break;
    case 7: out[i] = min(out[i], 100); break;
  }
}

kernel void tenth(global uint *x) {
  size_t i = get_global_id(0);
  x[i] = x[i] / 10;
}

kernel void unit(global float *out, global const uchar *in) {
  size_t i = get_global_id(0);
  out[i] = floor(in[i] * 0.3f) - (float)(uint)i;
}

kernel void difference(global float *out, global const float *a, global const float *b) {
  size_t i = get_global_id(0);
  float d = a[i] - b[i];
  out[i] = d < 0.0f ? -d * a[i] : fabs(b[i]) - d * d;
}

kernel void pick(global int *out, global const int *in) {
  size_t i = get_global_id(0);
  int own[3];
  own[2] = 9;
  own[0] = in[i];
  own[1] = in[i + 1];
  own[in[i + 2] & 1] = 7;
  out[i] = own[min((uint)in[i + 3], 2u)];
}

kernel void tile(global int *x) {
  int i = get_global_id(0);
  x[i] = x[i] % 16 + i / 8;
}
