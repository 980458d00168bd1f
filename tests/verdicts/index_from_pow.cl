// pow(7, 15.25) fits no int, so that launch branches on poison. check must not call it a mismatch.
kernel void pick(global int *t, float a, float b) {
  int k = (int)pow(a, b);
  if (k < 4) t[0] = t[k];
}
