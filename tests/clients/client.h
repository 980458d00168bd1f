// What the C clients share: one device with a context and a queue, and calls that must succeed.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define EXPECT(actual, wanted) expect((long)(actual), (long)(wanted), #actual, __LINE__)
#define OK(call) EXPECT(call, CL_SUCCESS)

// A call that makes an object, and whose last argument is &error.
#define MADE(call) ({ __auto_type made = call; expect(error, CL_SUCCESS, #call, __LINE__); made; })

static _Thread_local cl_int error;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static void expect(long actual, long wanted, const char *what, int line) {
  if (actual != wanted) {
    fprintf(stderr, "line %d: %s is %ld, not %ld\n", line, what, actual, wanted);
    _exit(99);
  }
}

static void open_device(void) {
  cl_platform_id platform;
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
  queue = MADE(clCreateCommandQueue(context, device, 0, &error));
}

static cl_program program_of(const char *source) {
  return MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
}

// The kernel named k.
static cl_kernel kernel_of(const char *source, const char *options) {
  cl_program program = program_of(source);
  OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
  cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
  OK(clReleaseProgram(program));
  return kernel;
}

static cl_int launch(cl_command_queue on, cl_kernel kernel, size_t items, cl_event *event) {
  return clEnqueueNDRangeKernel(on, kernel, 1, NULL, &items, NULL, 0, NULL, event);
}
