; The loop around a compare-and-swap keeps the old halves as floats. That quiets a signalling NaN, so the comparison never succeeds.
;
; /*!
; [config]
; name: an atomic sum beside a signalling NaN
;
; [test]
; arg_in: 0 buffer ushort[4] 0x3c00 0x7c01 0 0
; arg_out: 0 buffer ushort[4] 0x4000 0 0 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %old = atomicrmw fadd ptr addrspace(1) %data, <2 x half> <half 1.0, half 1.0> seq_cst
  %second = getelementptr i16, ptr addrspace(1) %data, i32 1
  store volatile i16 0, ptr addrspace(1) %second
  ret void
}
