// With Gross.java, check must find the mismatch, so a user's rule must see an fmuladd.
kernel void k(global float *v) { v[0] = v[1] * v[2] + v[3]; }
