constant char names[2][5] = {"even", "odd"};

void report(int i, float x) { printf("%d is %s: %5.2f|%-6x|%c\n", i, names[i % 2], x, 255 * i, 'a' + i); }

kernel void scalars(global const float *in) {
  int i = get_global_id(0);
  report(i, in[i]);
}

kernel void vectors(int n) {
  printf("%2.2v4hlf %#v2hhx %v3ld %v2hu\n", (float4)(1, 2.5f, 0.125f, -n), (uchar2)(250, n),
         (long3)(-1, 1L << 40, n), (ushort2)(65535, n));
}

kernel void formats(float x, int n) {
  printf("%e %g %g %G %a %.0f %#.0f %+08.3f %10.4s|%%\n", x, x, x * 1e6f, x * 0x1p-20f, x, x, x, -x, "abcdefg");
  printf("%u %o %#X %+d % d %05d %.4d %hhd %lu\n", -n, n, n, n, n, -n, n, 100 * n, -1L * n);
  printf("%f %F\n", x * INFINITY, -x * INFINITY);
}

kernel void many(global int *total, int lines) {
  for (int i = 0; i < lines; i++) printf("line %d\n", i);
  *total += lines;
}

kernel void faults(global int *out, int at) {
  printf("writing at %d\n", at);
  out[at] = 1;
}
