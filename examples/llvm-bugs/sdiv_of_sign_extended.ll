; llc divides in 32 bits and extends the quotient, but -2^31 / -1 needs 33.
;
; /*!
; [config]
; name: the least int over -1, in 64 bits
;
; [test]
; arg_in: 1 buffer int[2] -2147483648 -1
; arg_out: 0 buffer long[1] 2147483648
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %both = load <2 x i32>, ptr addrspace(1) %in
  %wide = sext <2 x i32> %both to <2 x i64>
  %x = extractelement <2 x i64> %wide, i32 0
  %y = extractelement <2 x i64> %wide, i32 1
  %quotient = sdiv i64 %x, %y
  store i64 %quotient, ptr addrspace(1) %out
  ret void
}
