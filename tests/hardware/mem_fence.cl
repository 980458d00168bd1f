// On R600, the data must be acknowledged before the flag is written.
kernel void k(global int *data, volatile global int *flag) {
  *data = 42;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  *flag = 1;
}
