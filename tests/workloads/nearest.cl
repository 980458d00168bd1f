/*!
[config]
name: nearest

[test]
name: nearest
kernel_name: nearest
dimensions: 1
global_size: 16384 0 0
local_size: 64 0 0
arg_in: 0 buffer int[16384] repeat 0
arg_in: 1 buffer float[32768] repeat 560 729 64 577 61 633 210 508 696 544 437 795 321 476 599 945 464 370 306 254 813 184 715
arg_in: 2 buffer float[1024] repeat 60 29 64 77 61 233 210 8 196 44 137 95 21 176 199 45 164
arg_in: 3 int 512
!*/

// A loop of uniform loads: the nearest centre to each point. The distances are exact.
kernel void nearest(global int *out, global const float2 *points, global const float2 *centres, int count) {
  float2 point = points[get_global_id(0)];
  float least = INFINITY;
  int best = -1;
  for (int i = 0; i < count; i++) {
    float2 d = point - centres[i];
    float distance = d.x * d.x + d.y * d.y;
    if (distance < least) {
      least = distance;
      best = i;
    }
  }
  out[get_global_id(0)] = best;
}
