; A conversion that does not fit is poison. llc stores it without a mask, so its high bits land in the next short.
;
; /*!
; [config]
; name: a poison short beside a defined one
;
; [test]
; arg_in: 0 buffer ushort[2] 0 5
; arg_in: 1 float 131072
; arg_out: 0 buffer ushort[2] 0 5
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %short = fptoui float %x to i16
  store volatile i16 %short, ptr addrspace(1) %out
  store volatile i16 0, ptr addrspace(1) %out
  ret void
}
