; To index a vector, llc copies it to one channel of several registers. The first move overwrites
; the source of the second.
;
; /*!
; [config]
; name: the second of two elements
;
; [test]
; arg_in: 1 buffer uint[3] 5 7 1
; arg_out: 0 buffer uint[1] 7
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %third = getelementptr i32, ptr addrspace(1) %in, i32 2
  %x = load i32, ptr addrspace(1) %third
  store i8 0, ptr addrspace(1) %out
  %pair = load <2 x float>, ptr addrspace(1) %in
  %index = and i32 %x, 1
  %element = extractelement <2 x float> %pair, i32 %index
  store float %element, ptr addrspace(1) %out
  ret void
}
