; An operation that needs a wider type, on a vector type that is legal as it is.
;
; /*!
; [config]
; name: fixed-point product of a legal vector
;
; [test]
; arg_in: 1 int2 24 0x7fffffff
; arg_in: 2 int2 -40 32
; arg_out: 0 buffer int2[1] -60 0x7fffffff
; !*/

define amdgpu_kernel void @k(ptr addrspace(1) %out, <2 x i32> %x, <2 x i32> %y) {
  %product = call <2 x i32> @llvm.smul.fix.sat.v2i32(<2 x i32> %x, <2 x i32> %y, i32 4)
  store <2 x i32> %product, ptr addrspace(1) %out
  ret void
}
