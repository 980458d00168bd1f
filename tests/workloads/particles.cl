/*!
[config]
name: particles

[test]
name: particles
kernel_name: particles
dimensions: 1
global_size: 524288 0 0
local_size: 64 0 0
arg_in: 0 buffer float[2097152] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 1 buffer float[2097152] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 2 float 0.25
!*/

// Loads and stores of float4. The results are exact.
kernel void particles(global float4 *position, global const float4 *velocity, float step) {
  int i = get_global_id(0);
  float4 moved = position[i] + velocity[i] * step;
  position[i] = (float4)(moved.xyz, fmin(moved.w, 700.0f));
}
