; llc stores the elements 4 bytes apart, not 6.
;
; /*!
; [config]
; name: the last of eight elements
;
; [test]
; arg_out: 0 buffer uint[12] 0 0 0 0 0 0 0 0 0 0 0x10000 0
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store <8 x i48> <i48 0, i48 0, i48 0, i48 0, i48 0, i48 0, i48 0, i48 1>, ptr addrspace(1) %out, align 16
  ret void
}
