; The first dword of a byref argument is taken for its address.
;
; /*!
; [config]
; name: an argument by reference
;
; [test]
; arg_in: 0 buffer uint[1] 0
; arg_in: 1 uint 12
; arg_out: 0 buffer uint[1] 13
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(4) byref(i32) %place) {
  %x = load i32, ptr addrspace(4) %place
  %r = add i32 %x, 1
  store i32 %r, ptr addrspace(1) %out
  ret void
}
