"""Holds images and samplers to the formulas of OpenCL 1.2, chapter 8, computed here with NumPy."""
import ctypes, itertools, math, warnings
import numpy as np
import pyopencl as cl

warnings.simplefilter("ignore")
ORDER, TYPE, MODE, KIND, FLAG = cl.channel_order, cl.channel_type, cl.addressing_mode, cl.mem_object_type, cl.mem_flags
# The components of a colour that the channels hold.
CHANNELS = {ORDER.R: "r", ORDER.A: "a", ORDER.RG: "rg", ORDER.RA: "ra", ORDER.RGBA: "rgba", ORDER.BGRA: "bgra",
            0x10B7: "argb", ORDER.INTENSITY: "r", ORDER.LUMINANCE: "r"}
# How a channel is stored, and the suffix of the functions for it.
TYPES = {TYPE.SNORM_INT8: ("i1", "f"), TYPE.SNORM_INT16: ("i2", "f"), TYPE.UNORM_INT8: ("u1", "f"), TYPE.UNORM_INT16: ("u2", "f"),
         TYPE.SIGNED_INT8: ("i1", "i"), TYPE.SIGNED_INT16: ("i2", "i"), TYPE.SIGNED_INT32: ("i4", "i"),
         TYPE.UNSIGNED_INT8: ("u1", "ui"), TYPE.UNSIGNED_INT16: ("u2", "ui"), TYPE.UNSIGNED_INT32: ("u4", "ui"),
         TYPE.HALF_FLOAT: ("f2", "f"), TYPE.FLOAT: ("f4", "f")}
COLOURS = {"f": ("float4", "f4"), "i": ("int4", "i4"), "ui": ("uint4", "u4")}
# The type in OpenCL C, the lanes of its coordinate, the dimensions that are filtered, and the sides.
KINDS = {KIND.IMAGE1D: ("image1d_t", "x", 1, (5,)), KIND.IMAGE1D_ARRAY: ("image1d_array_t", "xy", 1, (5, 3)),
         KIND.IMAGE2D: ("image2d_t", "xy", 2, (5, 3)), KIND.IMAGE2D_ARRAY: ("image2d_array_t", "xyzw", 2, (5, 3, 2)),
         KIND.IMAGE3D: ("image3d_t", "xyzw", 3, (5, 3, 2)), KIND.IMAGE1D_BUFFER: ("image1d_buffer_t", "x", 1, (5,))}
POSITION = "(int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0)"
INDEX = "(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)"

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
random = np.random.default_rng(1)
create_image = ctypes.CFUNCTYPE(*[ctypes.c_void_p] * 7)(("clCreateImage", ctypes.CDLL("libOpenCL.so.1")))
writes_3d = "cl_khr_3d_image_writes" in context.devices[0].extensions


def kernels(kind):
    image, lanes, _, _ = KINDS[kind]
    for suffix, (colour, _) in COLOURS.items():
        yield f"""kernel void read_{suffix}_{image}(read_only {image} image, global {colour} *out) {{
                    out[{INDEX}] = read_image{suffix}(image, ({POSITION}).{lanes}); }}"""
        if kind != KIND.IMAGE3D or writes_3d:
            yield f"""kernel void write_{suffix}_{image}(write_only {image} image, const global {colour} *in) {{
                        write_image{suffix}(image, ({POSITION}).{lanes}, in[{INDEX}]); }}"""
        if kind != KIND.IMAGE1D_BUFFER:
            yield f"""kernel void sample_{suffix}_{image}(read_only {image} image, sampler_t s, const global float4 *at, global {colour} *out) {{
                        out[get_global_id(0)] = read_image{suffix}(image, s, at[get_global_id(0)].{lanes}); }}"""


program = cl.Program(context, "\n".join(kernel for kind in KINDS for kernel in kernels(kind))).build()


def buffer_of(array):
    return cl.Buffer(context, FLAG.COPY_HOST_PTR, hostbuf=np.ascontiguousarray(array))


def result(name, sides, dtype, *arguments):
    out = np.empty((*sides[::-1], 4), dtype)
    buffer = cl.Buffer(context, FLAG.WRITE_ONLY, out.nbytes)
    cl.Kernel(program, name)(queue, sides, None, *arguments, buffer).wait()
    cl.enqueue_copy(queue, out, buffer)
    return out


def image_of(kind, form, pixels, flags=FLAG.COPY_HOST_PTR):
    """PyOpenCL cannot give a 1-D array its length, so this makes the call itself."""
    sides = KINDS[kind][3]
    buffer = buffer_of(pixels) if kind == KIND.IMAGE1D_BUFFER else None
    description = (ctypes.c_size_t * 9)(kind, *(*sides, 1, 1)[:3], sides[-1], 0, 0, 0, buffer.int_ptr if buffer else 0)
    handle = create_image(context.int_ptr, 0 if buffer else flags, (ctypes.c_uint * 2)(*form), description, None if buffer else pixels.ctypes.data, None)
    assert handle, "no image"
    return cl.MemoryObject.from_int_ptr(handle, retain=False)


def contents(image, kind, like):
    out = np.empty_like(like)
    cl._cl._enqueue_read_image(queue, image, (0, 0, 0), KINDS[kind][3], out)
    return out


def colours_of(pixels, order, suffix):
    values = pixels.astype("f8")
    if suffix == "f" and pixels.dtype.kind != "f":
        values = np.maximum(values / np.iinfo(pixels.dtype).max, -1)
    colours = np.zeros((*pixels.shape[:-1], 4)) + [0, 0, 0, 1]
    for channel, component in enumerate(CHANNELS[order]):
        colours[..., "rgba".index(component)] = values[..., channel]
    copies = {ORDER.INTENSITY: 4, ORDER.LUMINANCE: 3}.get(order, 1)
    colours[..., :copies] = colours[..., :1]
    return colours


def pixels_of(colours, order, dtype, suffix):
    values = colours[..., ["rgba".index(component) for component in CHANNELS[order]]]
    if dtype[0] != "f":
        limits = np.iinfo(dtype)
        scaled = np.rint(np.nan_to_num(values * np.float32(limits.max))) if suffix == "f" else values
        values = np.clip(scaled.astype("f8"), limits.min, limits.max)
    return values.astype(dtype)


def some_pixels(kind, order, dtype):
    shape = (*KINDS[kind][3][::-1], len(CHANNELS[order]))
    if dtype[0] == "f":
        return random.uniform(-2, 2, shape).astype(dtype)
    pixels = random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype)
    pixels.flat[:2] = np.iinfo(dtype).min, np.iinfo(dtype).max
    return pixels


def test_format(kind, order, channel_type, flags=FLAG.COPY_HOST_PTR):
    (dtype, suffix), (name, _, _, sides) = TYPES[channel_type], KINDS[kind]
    wide, what = COLOURS[suffix][1], f"{name} {order:#x} {channel_type:#x}"
    pixels = some_pixels(kind, order, dtype)
    image = image_of(kind, (order, channel_type), pixels, flags)
    # 1.5 ulp is what a normalized channel may be off.
    np.testing.assert_allclose(result(f"read_{suffix}_{name}", sides, wide, image), colours_of(pixels, order, suffix),
                               rtol=1.5 * 2 ** -23 if suffix == "f" else 0, err_msg=what)
    shape = (*sides[::-1], 4)
    if suffix == "f":
        colours = random.uniform(-1.5, 1.5, shape).astype(wide)
        colours.flat[4:8] = np.nan if dtype[0] != "f" else 0
    else:
        colours = (random.integers(0, 2 ** 32, shape).astype(wide) >> random.integers(0, 32, shape)).astype(wide)
    if kind != KIND.IMAGE3D or writes_3d:
        cl.Kernel(program, f"write_{suffix}_{name}")(queue, sides, None, image, source := buffer_of(colours)).wait()
        np.testing.assert_array_equal(contents(image, kind, pixels), pixels_of(colours, order, dtype, suffix), err_msg=what)
    cl.enqueue_fill_image(queue, image, colours.reshape(-1, 4)[0], (0, 0, 0), sides)
    filled = np.broadcast_to(colours.reshape(-1, 4)[0], shape)
    np.testing.assert_array_equal(contents(image, kind, pixels), pixels_of(filled, order, dtype, suffix), err_msg=what)


def neighbours(s, size, is_normalized, mode, is_linear):
    """The indices along one side, each with its weight. None is the border."""
    if mode == MODE.REPEAT:
        s -= math.floor(s)
    elif mode == MODE.MIRRORED_REPEAT:
        s = abs(s - 2 * round(s / 2))
    u = s * size if is_normalized else s
    first, share = divmod(u - 0.5, 1) if is_linear else (math.floor(u), 0)
    for index, weight in ((int(first), 1 - share), (int(first) + 1, share)):
        if mode == MODE.REPEAT:
            yield index % size, weight
        elif mode == MODE.CLAMP:
            yield index if 0 <= index < size else None, weight
        else:
            yield min(max(index, 0), size - 1), weight


def test_sampler(kind, order, channel_type, is_normalized, mode, is_linear):
    (dtype, suffix), (name, _, dimensions, sides) = TYPES[channel_type], KINDS[kind]
    pixels = some_pixels(kind, order, dtype)
    colours = colours_of(pixels, order, suffix)
    border = np.array([0, 0, 0, "a" not in CHANNELS[order]])
    # Sixteenths are exact, so rounding never chooses another pixel.
    points = random.integers(*((4, 12) if mode == MODE.NONE else (-24, 40)), (32, 4)) / 16
    points[:, len(sides) - 1:] *= 1 if len(sides) == dimensions else 2
    if not is_normalized:
        points[:, :dimensions] *= sides[:dimensions]
    expected = np.zeros((len(points), 4))
    for point, total in zip(points, expected):
        layer = [min(max(round(point[dimensions]), 0), sides[-1] - 1)] * (len(sides) - dimensions)
        for corner in itertools.product(*(neighbours(point[axis], sides[axis], is_normalized, mode, is_linear) for axis in range(dimensions))):
            indices, weights = zip(*corner)
            total += math.prod(weights) * (border if None in indices else colours[(*layer, *indices[::-1])])
    sampler = cl.Sampler(context, is_normalized, mode, cl.filter_mode.LINEAR if is_linear else cl.filter_mode.NEAREST)
    image = image_of(kind, (order, channel_type), pixels)
    actual = result(f"sample_{suffix}_{name}", (len(points),), COLOURS[suffix][1], image, sampler, buffer_of(points.astype("f4")))
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-6, err_msg=f"{name} {is_normalized} {mode:#x} {is_linear}")


formats = [(form.channel_order, form.channel_data_type) for form in cl.get_supported_image_formats(context, FLAG.READ_WRITE, KIND.IMAGE2D)]
formats = [form for form in formats if form[0] in CHANNELS and form[1] in TYPES]
for form in formats:
    test_format(KIND.IMAGE2D, *form)
samplers = 0
for kind in KINDS:
    test_format(kind, ORDER.RGBA, TYPE.UNORM_INT8, FLAG.USE_HOST_PTR)
    test_format(kind, ORDER.RGBA, TYPE.SIGNED_INT16)
    for is_normalized, mode in itertools.product((False, True), range(MODE.NONE, MODE.MIRRORED_REPEAT + 1)):
        if kind != KIND.IMAGE1D_BUFFER and (is_normalized or mode < MODE.REPEAT):
            test_sampler(kind, ORDER.RGBA, TYPE.FLOAT, is_normalized, mode, True)
            test_sampler(kind, ORDER.R, TYPE.UNORM_INT8, is_normalized, mode, False)
            test_sampler(kind, ORDER.RGBA, TYPE.SIGNED_INT16, is_normalized, mode, False)
            samplers += 3
print(len(formats), "formats,", samplers, "samplers")
