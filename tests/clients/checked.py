"""Launches for --check, each kernel named for what it does. The argument is sound, faulty or remainder."""
import sys, warnings
import numpy as np
import pyopencl as cl

warnings.simplefilter("ignore")
SOURCE = """\
#include <pyopencl-complex.h>
#define I get_global_id(0)
kernel void writes_read_only(global int *x) { x[I] = 1; }
kernel void reads_write_only(global int *x) { x[I] += 1; }
kernel void reads_unwritten(global int *x, const global int *y) { x[I] = y[I]; }
kernel void runs_on_mapped(global int *x) { x[I] = 1; }
kernel void writes_outside(write_only image2d_t image) { write_imagef(image, (int2)(I, 0), 1); }
kernel void writes_lanes(global float4 *x) { x[I].x = 1; x[I].zw = 2; }
kernel void adds(global int *x, const global int *y, float scale) { x[I] += y[I] * (int)scale; }
kernel void samples(read_only image2d_t image, sampler_t s, global float4 *x) { x[I] = read_imagef(image, s, (float2)(0.1f * I, 0.5f)); }
kernel void remainder_of_four(global int *x, const global int *y) { x[I] = y[I] % 4; }
"""
FLAG = cl.mem_flags
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build()
numbers = np.arange(32, dtype=np.int32)
RGBA = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNORM_INT8)


def filled(flags=0):
    return cl.Buffer(context, flags | FLAG.COPY_HOST_PTR, hostbuf=numbers)


def run(name, *arguments, items=32):
    cl.Kernel(program, name)(queue, (items,), None, *arguments)
    queue.finish()


def half_written():
    buffer = cl.Buffer(context, 0, numbers.nbytes)
    cl.enqueue_copy(queue, buffer, numbers[:16])
    return buffer


def sound():
    run("writes_lanes", cl.Buffer(context, FLAG.WRITE_ONLY, 512))
    run("reads_unwritten", filled(), half_written(), items=16)
    x, y = filled(), filled(FLAG.READ_ONLY)
    window, _ = cl.enqueue_map_buffer(queue, y, cl.map_flags.READ, 0, (4,), np.int32)
    run("adds", x, y, np.float32(2))
    run("adds", x, x, np.float32(2))
    window.base.release(queue)
    image = cl.Image(context, FLAG.READ_ONLY | FLAG.COPY_HOST_PTR, RGBA, (8, 4), hostbuf=numbers)
    run("samples", image, cl.Sampler(context, True, cl.addressing_mode.REPEAT, cl.filter_mode.LINEAR), cl.Buffer(context, 0, 512))
    cl.enqueue_copy(queue, numbers, x)
    print(numbers[5])


def faulty():
    for _ in range(3):
        run("writes_read_only", filled(FLAG.READ_ONLY))
    run("reads_write_only", filled(FLAG.WRITE_ONLY))
    copy = filled()
    cl.enqueue_copy(queue, copy, half_written())
    run("reads_unwritten", filled(), copy)
    x = filled()
    window, _ = cl.enqueue_map_buffer(queue, x, cl.map_flags.WRITE, 0, (4,), np.int32)
    run("runs_on_mapped", x)
    window.base.release(queue)
    run("writes_outside", cl.Image(context, FLAG.WRITE_ONLY, RGBA, (8, 4)))


def remainder():
    numbers[:] -= 16
    x = filled()
    run("remainder_of_four", x, x)


{"sound": sound, "faulty": faulty, "remainder": remainder}[sys.argv[1]]()
