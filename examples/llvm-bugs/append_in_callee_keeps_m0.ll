; ds_append takes its address in m0, which is also SI's limit of local memory. The callee leaves it
; so, and the caller does not set it again.
;
; /*!
; [config]
; name: local memory after a call that appends
;
; [test]
; arg_out: 0 buffer uint[1] 8
; !*/

target triple = "amdgcn-mesa-mesa3d"

@counter = internal addrspace(3) global i32 poison

define internal void @count(ptr addrspace(3) %place) noinline {
  %old = call i32 @llvm.amdgcn.ds.append.p3(ptr addrspace(3) %place, i1 false)
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(3) @counter
  call void @count(ptr addrspace(3) @counter)
  %now = load i32, ptr addrspace(3) @counter
  store i32 %now, ptr addrspace(1) %out
  ret void
}
