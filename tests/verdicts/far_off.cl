// With Gross.java and the buffer 0 3 2, the IR gives 13.4 and the code is far from it: a mismatch, not rounding.
kernel void k(global float *v) { v[0] = exp(v[1] / v[2]) * v[1]; }
