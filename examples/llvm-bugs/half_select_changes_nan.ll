; A select must pass on the bits of its operand. llc carries halves as floats, and so makes a
; signalling NaN quiet.
;
; /*!
; [config]
; name: select of a signalling half
;
; [test]
; arg_in: 1 buffer ushort[2] 0x7d01 0x3c00
; arg_out: 0 buffer ushort[1] 0x7d01
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr half, ptr addrspace(1) %in, i32 1
  %x = load half, ptr addrspace(1) %in
  %y = load half, ptr addrspace(1) %second
  %takes = fcmp ugt half %x, %y
  %chosen = select i1 %takes, half %x, half %y
  store half %chosen, ptr addrspace(1) %out
  ret void
}
