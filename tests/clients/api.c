// Uses the API as programs do. The arguments name the parts to run; a wrong result exits with 99.

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "client.h"

#define NO_EVENTS 0, NULL, NULL
#define SIZES(...) ((size_t[]){__VA_ARGS__})

static const char *ADD =
    "kernel void k(global int *x, const global int *y) { x[get_global_id(0)] += y[get_global_id(0)]; }";

static cl_mem counting(int length) {
  int values[length];
  for (int i = 0; i < length; i++) values[i] = i;
  return MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, &error));
}

static int element(cl_mem buffer, int index) {
  int value;
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 4 * index, 4, &value, NO_EVENTS));
  return value;
}

static void add(cl_command_queue on, cl_kernel kernel, cl_mem x, cl_mem y, size_t items) {
  OK(clSetKernelArg(kernel, 0, sizeof x, &x));
  OK(clSetKernelArg(kernel, 1, sizeof y, &y));
  OK(launch(on, kernel, items, NULL));
}

static cl_int status(cl_event event) {
  cl_int value;
  OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof value, &value, NULL));
  return value;
}

static cl_mem part(cl_mem buffer, size_t origin, size_t size) {
  cl_buffer_region region = {origin, size};
  return MADE(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error));
}

static void buffers(void) {
  cl_kernel kernel = kernel_of(ADD, "");
  cl_mem whole = counting(128), tail = part(whole, 256, 256);
  add(queue, kernel, tail, whole, 64);
  add(queue, kernel, whole, whole, 8);
  OK(clReleaseMemObject(whole));
  EXPECT(element(tail, 5), 69 + 5);
  OK(clGetMemObjectInfo(tail, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof whole, &whole, NULL));
  EXPECT(element(whole, 5), 10);

  OK(clEnqueueFillBuffer(queue, tail, (int[]){-1, -2}, 8, 8, 24, NO_EVENTS));
  int *mapped = MADE(clEnqueueMapBuffer(queue, tail, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 4, 32, NO_EVENTS, &error));
  EXPECT(memcmp(mapped, (int[]){66, -1, -2, -1, -2, -1, -2, 80}, 32), 0);
  mapped[0] = 7;
  OK(clEnqueueUnmapMemObject(queue, tail, mapped, NO_EVENTS));
  EXPECT(element(whole, 65), 7);

  for (int skew = 0; skew < 2; skew++) {
    _Alignas(8) int own[5] = {10, 20, 30, 40, 50};
    cl_mem used = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 16, own + skew, &error));
    add(queue, kernel, used, used, 4);
    mapped = MADE(clEnqueueMapBuffer(queue, used, CL_TRUE, CL_MAP_READ, 0, 16, NO_EVENTS, &error));
    EXPECT(mapped, own + skew);
    EXPECT(own[3], 80);
    OK(clEnqueueUnmapMemObject(queue, used, mapped, NO_EVENTS));
    OK(clFinish(queue));
    OK(clReleaseMemObject(used));
  }
}

// The buffer is a cube of 4 by 4 by 4 ints.
static void rectangles(void) {
  cl_mem cube = counting(64);
  int read[12] = {0};
  OK(clEnqueueReadBufferRect(queue, cube, CL_TRUE, SIZES(4, 2, 1), SIZES(4, 0, 0), SIZES(8, 2, 2), 16, 64, 12, 0, read, NO_EVENTS));
  EXPECT(memcmp(read, (int[]){0, 25, 26, 0, 29, 30, 0, 41, 42, 0, 45, 46}, sizeof read), 0);
  // The left half of each row and the right half interleave, but have no byte in common.
  OK(clEnqueueCopyBufferRect(queue, cube, cube, SIZES(0, 0, 0), SIZES(8, 0, 0), SIZES(8, 4, 4), 16, 64, 16, 64, NO_EVENTS));
  EXPECT(element(cube, 63), 61);
  EXPECT(clEnqueueCopyBufferRect(queue, cube, cube, SIZES(0, 0, 0), SIZES(4, 1, 0), SIZES(8, 2, 1), 16, 64, 16, 64, NO_EVENTS), CL_MEM_COPY_OVERLAP);
  EXPECT(clEnqueueReadBufferRect(queue, cube, CL_TRUE, SIZES(12, 3, 3), SIZES(0, 0, 0), SIZES(8, 1, 1), 16, 64, 0, 0, read, NO_EVENTS), CL_INVALID_VALUE);
}

static atomic_int calls;

static void on_complete(cl_event event, cl_int told, void *gate) {
  EXPECT(told, CL_COMPLETE);
  EXPECT(status(event), CL_COMPLETE);
  calls++;
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
}

static void on_destroy(cl_mem memory, void *turn) { EXPECT(++calls, turn); }

static void events(void) {
  cl_command_queue loose = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE, &error));
  cl_mem buffer = counting(4);
  cl_event gate = MADE(clCreateUserEvent(context, &error)), told = MADE(clCreateUserEvent(context, &error));
  cl_event held, free_to_go, all;
  OK(clEnqueueFillBuffer(loose, buffer, &(int){5}, 4, 0, 4, 1, &gate, &held));
  OK(clEnqueueFillBuffer(loose, buffer, &(int){6}, 4, 4, 4, 0, NULL, &free_to_go));
  OK(clEnqueueBarrierWithWaitList(loose, 0, NULL, NULL));
  OK(clEnqueueCopyBuffer(loose, buffer, buffer, 0, 8, 8, 0, NULL, &all));
  OK(clSetEventCallback(all, CL_COMPLETE, on_complete, told));
  OK(clWaitForEvents(1, &free_to_go));
  EXPECT(status(held) > CL_RUNNING && status(all) > CL_RUNNING && calls == 0, 1);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clWaitForEvents(1, &told));
  EXPECT(10 * element(buffer, 2) + element(buffer, 3), 56);

  cl_ulong last = 0, time;
  for (int name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END; name++, last = time) {
    OK(clGetEventProfilingInfo(all, name, sizeof time, &time, NULL));
    EXPECT(time >= last && time > 0, 1);
  }

  cl_event doomed = MADE(clCreateUserEvent(context, &error));
  OK(clEnqueueFillBuffer(queue, buffer, &(int){9}, 4, 0, 4, 1, &doomed, &held));
  OK(clSetUserEventStatus(doomed, -1));
  EXPECT(clWaitForEvents(1, &held), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT(element(buffer, 0), 5);

  cl_event forgotten = MADE(clCreateUserEvent(context, &error));
  OK(clEnqueueMarkerWithWaitList(queue, 1, &forgotten, NULL));
  OK(clReleaseEvent(forgotten));
  OK(clFinish(queue));

  OK(clSetMemObjectDestructorCallback(buffer, on_destroy, (void *)3));
  OK(clSetMemObjectDestructorCallback(buffer, on_destroy, (void *)2));
  OK(clReleaseMemObject(buffer));
  while (calls < 3) usleep(1000);
}

static void *add_often(void *program) {
  cl_command_queue own = MADE(clCreateCommandQueue(context, device, 0, &error));
  cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
  cl_mem sums = counting(16);
  for (int round = 0; round < 20; round++) {
    cl_mem steps = counting(16);
    add(round % 2 ? own : queue, kernel, sums, steps, 16);
    OK(clReleaseMemObject(steps));
    OK(clFinish(round % 2 ? own : queue));
  }
  EXPECT(element(sums, 3), 3 * 21);
  return NULL;
}

static void threads(void) {
  cl_program program = program_of(ADD);
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  pthread_t all[6];
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 << 10);
  for (int i = 0; i < 6; i++) OK(pthread_create(&all[i], &small, add_often, program));
  for (int i = 0; i < 6; i++) OK(pthread_join(all[i], NULL));
}

static int log_has(cl_program program, const char *words) {
  char log[4096];
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
  return strstr(log, words) != NULL;
}

static cl_program reloaded(cl_program program) {
  size_t size;
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  unsigned char *binary = malloc(size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  clCreateProgramWithBinary(context, 1, &device, SIZES(size / 2), (const unsigned char **)&binary, NULL, &error);
  EXPECT(error, CL_INVALID_BINARY);
  return MADE(clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binary, NULL, &error));
}

static void programs(void) {
  cl_program header = program_of("int scaled(int);\nextern constant int offset;");
  cl_program units[] = {
      program_of("#include \"lib/scale.h\"\nstatic int own(int x) { return x + offset; }\n"
                 "kernel void k(global int *x) { x[1] = own(scaled(x[2])); }"),
      program_of("constant int offset = 100;\nstatic int own(int x) { return x * (FACTOR); }\n"
                 "int scaled(int x) { x == 1; return own(x); }")};
  OK(clCompileProgram(units[0], 0, NULL, NULL, 1, &header, (const char *[]){"lib/scale.h"}, NULL, NULL));
  OK(clCompileProgram(units[1], 0, NULL, "-D FACTOR=\"3 + 4\"", 0, NULL, NULL, NULL, NULL));
  EXPECT(log_has(units[1], ":3:23: warning: equality comparison result unused"), 1);
  cl_program failed = clLinkProgram(context, 0, NULL, NULL, 1, units, NULL, NULL, &error);
  EXPECT(error, CL_LINK_PROGRAM_FAILURE);
  EXPECT(log_has(failed, ":3:43: error: the function scaled is not defined"), 1);
  units[1] = reloaded(MADE(clLinkProgram(context, 0, NULL, "-create-library", 1, units + 1, NULL, NULL, &error)));
  cl_program linked = reloaded(MADE(clLinkProgram(context, 0, NULL, NULL, 2, units, NULL, NULL, &error)));
  OK(clBuildProgram(linked, 0, NULL, NULL, NULL, NULL));
  cl_kernel kernel = MADE(clCreateKernel(linked, "k", &error));
  cl_mem buffer = counting(4);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clEnqueueTask(queue, kernel, NO_EVENTS));
  EXPECT(element(buffer, 1), 114);

  failed = program_of("kernel void k() {\n  first = 1;\n  second = 2;\n}");
  EXPECT(clBuildProgram(failed, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  EXPECT(log_has(failed, ":2:3: error: use of undeclared identifier 'first'") && log_has(failed, "'second'"), 1);
}

static void arguments(void) {
  cl_kernel kernel = kernel_of(
      "typedef struct { char c; long l; } Pair;\n"
      "__attribute__((reqd_work_group_size(2, 1, 1), vec_type_hint(uint4)))\n"
      "kernel void k(global int *restrict x, char c, Pair pair, float3 v, local int *tile, constant int *none) {\n"
      "  local int own[10];\n"
      "  int i = get_local_id(0);\n"
      "  tile[i] = own[9 * i] = get_global_id(0);\n"
      "  barrier(CLK_LOCAL_MEM_FENCE);\n"
      "  x[i] = c + pair.c + (pair.l >> 32) + (int)v.z + tile[1 - i] + own[9 - 9 * i] + !none;\n"
      "}", "-cl-kernel-arg-info");
  cl_mem buffer = counting(2);
  struct { cl_char c; cl_long l; } pair = {20, 300L << 32};
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clSetKernelArg(kernel, 1, 1, &(char){-1}));
  OK(clSetKernelArg(kernel, 2, sizeof pair, &pair));
  OK(clSetKernelArg(kernel, 3, sizeof(cl_float3), (float[]){0, 0, 4000, 0}));
  OK(clSetKernelArg(kernel, 4, 8, NULL));
  EXPECT(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(2), SIZES(2), NO_EVENTS), CL_INVALID_KERNEL_ARGS);
  OK(clSetKernelArg(kernel, 5, sizeof buffer, NULL));
  EXPECT(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(2), SIZES(1), NO_EVENTS), CL_INVALID_WORK_GROUP_SIZE);
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, SIZES(25000), SIZES(2), SIZES(2), NO_EVENTS));
  EXPECT(element(buffer, 1), 54320);

  char text[100];
  cl_ulong number;
  OK(clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof text, text, NULL));
  EXPECT(strcmp(text, "reqd_work_group_size(2,1,1) vec_type_hint(uint4)"), 0);
  OK(clGetKernelArgInfo(kernel, 2, CL_KERNEL_ARG_NAME, sizeof text, text, NULL));
  EXPECT(strcmp(text, "pair"), 0);
  OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof number, &number, NULL));
  EXPECT(number, CL_KERNEL_ARG_TYPE_RESTRICT);
  OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof number, &number, NULL));
  EXPECT(number, 48);
  OK(clSetKernelArg(kernel, 4, 1 << 20, NULL));
  EXPECT(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(2), SIZES(2), NO_EVENTS), CL_OUT_OF_RESOURCES);
}

static void mistakes(void) {
  cl_kernel kernel = kernel_of(ADD, "");
  cl_mem buffer = counting(4), gone = counting(4);
  void *nothing = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  munmap(nothing, 4096);
  int value;
  for (int i = 0; i < 3; i++) {
    EXPECT(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 16 + i, 4, &value, NO_EVENTS), CL_INVALID_VALUE);
  }
  EXPECT(clEnqueueReadBuffer(queue, buffer, CL_TRUE, -4, 4, &value, NO_EVENTS), CL_INVALID_VALUE);
  EXPECT(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, nothing, NO_EVENTS), CL_INVALID_VALUE);
  EXPECT(clEnqueueReadBuffer(queue, (cl_mem)kernel, CL_TRUE, 0, 4, &value, NO_EVENTS), CL_INVALID_MEM_OBJECT);
  EXPECT(clSetKernelArg(kernel, 1, 4, &buffer), CL_INVALID_ARG_SIZE);
  EXPECT(clSetKernelArg(kernel, 1, sizeof buffer, buffer), CL_INVALID_MEM_OBJECT);
  EXPECT(clSetKernelArg(kernel, 1, sizeof buffer, (void *)7), CL_INVALID_ARG_VALUE);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clSetKernelArg(kernel, 1, sizeof gone, &gone));
  OK(clReleaseMemObject(gone));
  EXPECT(clReleaseMemObject(gone), CL_INVALID_MEM_OBJECT);
  EXPECT(launch(queue, kernel, 4, NULL), CL_INVALID_MEM_OBJECT);
}

static void fault(void) {
  cl_kernel kernel = kernel_of("kernel void k(global int *x, int i) {\n  x[i] = 1;\n}", "");
  cl_mem buffer = counting(4);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  for (int i = 100; i < 103; i++) {
    cl_event event;
    OK(clSetKernelArg(kernel, 1, sizeof i, &i));
    OK(launch(queue, kernel, 1, &event));
    EXPECT(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT(status(event), CL_OUT_OF_RESOURCES);
  }
  EXPECT(element(buffer, 3), 3);
}

static void endless(void) {
  cl_kernel kernel = kernel_of("kernel void k(volatile global int *x) {\n  while (x[1]) {}\n}", "");
  cl_mem buffer = counting(4);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(launch(queue, kernel, 1, NULL));
}

// Its header is in the working folder.
static void print(void) {
  OK(launch(queue, kernel_of("#include \"word.h\"\nkernel void k() { printf(WORD \"%d \", (int)get_global_id(0)); }", "-I."), 2, NULL));
  OK(clFinish(queue));
}

static void on_signal(int number) { calls = number; }

// The process is still the program's own.
static void process(void) {
  EXPECT(strcmp(setlocale(LC_ALL, NULL), "C"), 0);
  signal(SIGINT, on_signal);
  kill(getpid(), SIGINT);
  EXPECT(calls, SIGINT);
  calls = 0;
  int ended;
  if (fork() == 0) {
    clCreateBuffer(context, 0, 4, NULL, &error);
    _exit(error != CL_SUCCESS && clFinish(queue) != CL_SUCCESS ? 0 : 1);
  }
  wait(&ended);
  EXPECT(ended, 0);
}

// This runs after the driver's own handler.
static void release_at_exit(void) {
  OK(clFinish(queue));
  OK(clReleaseContext(context));
  puts("released");
}

#define PART(name) if (strcmp(words[i], #name) == 0) name(); else

int main(int count, char **words) {
  atexit(release_at_exit);
  open_device();
  for (int i = 1; i < count; i++) {
    PART(process) PART(buffers) PART(rectangles) PART(events) PART(threads) PART(programs)
    PART(arguments) PART(mistakes) PART(fault) PART(endless) PART(print) return atoi(words[i]);
  }
}
