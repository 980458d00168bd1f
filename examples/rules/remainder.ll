; A signed remainder. It has no launch, so check makes the inputs.

define amdgpu_kernel void @remainder(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %r = srem i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}
