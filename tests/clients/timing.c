// Runs one kernel and tests its result. With an argument, it goes on to print the microseconds of a launch of
// an empty kernel: when each is waited for, and when a thousand are. Each is the best of 60 rounds.

#include <time.h>

#include "client.h"

static double microseconds(cl_kernel kernel, int waits_for_each) {
  enum { ROUNDS = 60, LAUNCHES = 1000 };
  double best = 1e9;
  for (int round = 0; round < ROUNDS; round++) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < LAUNCHES; i++) {
      OK(launch(queue, kernel, 1, NULL));
      if (waits_for_each) OK(clFinish(queue));
    }
    OK(clFinish(queue));
    clock_gettime(CLOCK_MONOTONIC, &end);
    double each = ((end.tv_sec - start.tv_sec) * 1e6 + (end.tv_nsec - start.tv_nsec) / 1e3) / LAUNCHES;
    best = each < best ? each : best;
  }
  return best;
}

int main(int count, char **arguments) {
  open_device();
  int values[1024];
  cl_mem buffer = MADE(clCreateBuffer(context, 0, sizeof values, NULL, &error));
  cl_kernel kernel = kernel_of("kernel void k(global int *x) { int i = get_global_id(0); x[i] = i * i; }", "");
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(launch(queue, kernel, 1024, NULL));
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
  EXPECT(values[1000], 1000000);
  if (count > 1) {
    cl_kernel empty = kernel_of("kernel void k(global int *x) {}", "");
    OK(clSetKernelArg(empty, 0, sizeof buffer, &buffer));
    printf("%f\n", microseconds(empty, 1));
    printf("%f\n", microseconds(empty, 0));
  }
}
