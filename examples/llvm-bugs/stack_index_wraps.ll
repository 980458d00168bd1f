; An address on the stack wraps at 32 bits. When the array becomes a vector, the index is used without that.
;
; /*!
; [config]
; name: an index that wraps
;
; [test]
; arg_in: 0 buffer int[1] 0
; arg_in: 1 uint 0x40000001
; arg_out: 0 buffer int[1] 20
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %index) {
  %pair = alloca [2 x i32], addrspace(5)
  %second = getelementptr [2 x i32], ptr addrspace(5) %pair, i32 0, i32 1
  store i32 10, ptr addrspace(5) %pair
  store i32 20, ptr addrspace(5) %second
  %place = getelementptr [2 x i32], ptr addrspace(5) %pair, i32 0, i32 %index
  %r = load i32, ptr addrspace(5) %place
  store i32 %r, ptr addrspace(1) %out
  ret void
}
