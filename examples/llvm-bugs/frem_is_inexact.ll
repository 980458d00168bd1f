; frem becomes x - trunc(x / y) * y, which is wrong once the quotient is rounded, and loses the sign of a zero.
;
; /*!
; [config]
; name: a large number modulo 3
;
; [test]
; arg_in: 0 buffer float[2] 1073741824 3
; arg_out: 0 buffer float[2] 1 3
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %second = getelementptr float, ptr addrspace(1) %data, i32 1
  %x = load float, ptr addrspace(1) %data
  %y = load float, ptr addrspace(1) %second
  %r = frem float %x, %y
  store float %r, ptr addrspace(1) %data
  ret void
}
