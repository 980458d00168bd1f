; Passing a bfloat must keep its bits. llc carries it as a float and multiplies that by 1.0, which
; makes a signalling NaN quiet.
;
; /*!
; [config]
; name: a signalling bfloat through a call
;
; [test]
; arg_in: 1 buffer ushort[1] 0x7f81
; arg_out: 0 buffer ushort[1] 0x7f81
; !*/

target triple = "amdgcn-mesa-mesa3d"

define internal bfloat @same(bfloat %x) noinline {
  ret bfloat %x
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load bfloat, ptr addrspace(1) %in
  %y = call bfloat @same(bfloat %x)
  store bfloat %y, ptr addrspace(1) %out
  ret void
}
