; C's math functions are called by name.

define amdgpu_kernel void @by_name(ptr addrspace(1) %out, float %x, float %y) {
  %size = call float @fabsf(float %x)
  %least = call float @fminf(float %size, float %y)
  store float %least, ptr addrspace(1) %out
  ret void
}

declare float @fabsf(float)
declare float @fminf(float, float)
