; An insert at a uniform index becomes a choice for each element. llc drops one of the two comparisons, so both elements are replaced.
;
; /*!
; [config]
; name: insert at index 0
;
; [test]
; arg_in: 0 buffer ulong[2] 0 0
; arg_in: 1 ulong2 1 2
; arg_in: 2 ulong 9
; arg_in: 3 uint 0
; arg_out: 0 buffer ulong[2] 9 2
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, <2 x i64> %pair, i64 %x, i32 %place) {
  %index = and i32 %place, 1
  %r = insertelement <2 x i64> %pair, i64 %x, i32 %index
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}
