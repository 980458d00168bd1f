import numpy as np
import pyopencl as cl
import pyopencl.array

SOURCE = """\
kernel void differences(global int *x) {
  local int tile[128];
  int i = get_local_id(0);
  tile[i] = x[i];
  if (i > 0) x[i] = tile[i] - tile[i - 1];
}
"""
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
x = cl.array.to_device(queue, np.arange(128, dtype=np.int32) ** 2)
cl.Program(context, SOURCE).build().differences(queue, (128,), (128,), x.data)
print(x.get()[:5])
