; A select must pass on the bits of its operand. llc makes it a MAX, which flushes a denormal.
;
; /*!
; [config]
; name: select of a denormal
;
; [test]
; arg_in: 1 buffer uint[2] 30 0xbf800000
; arg_out: 0 buffer uint[1] 30
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr float, ptr addrspace(1) %in, i32 1
  %x = load float, ptr addrspace(1) %in
  %y = load float, ptr addrspace(1) %second
  %takes = fcmp ogt float %x, %y
  %chosen = select i1 %takes, float %x, float %y
  store float %chosen, ptr addrspace(1) %out
  ret void
}
