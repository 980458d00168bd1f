/*!
[config]
name: saxpy

[test]
name: saxpy
kernel_name: saxpy
dimensions: 1
global_size: 2097152 0 0
local_size: 256 0 0
arg_in: 0 buffer float[2097152] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 1 buffer float[2097152] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 2 float 2.5
arg_in: 3 int 2097000
!*/

// Two loads and a store for each work-item. The results are exact, fused or not.
kernel void saxpy(global float *y, global const float *x, float a, int n) {
  int i = get_global_id(0);
  if (i < n)
    y[i] += a * x[i];
}
