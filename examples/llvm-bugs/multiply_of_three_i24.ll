; llc's type legalizer cannot promote an operand when a <3 x i24> product is sign-extended.
;
; /*!
; [config]
; name: squares of three i24
;
; [test]
; arg_in: 1 buffer int[4] 2 3 4096 0
; arg_out: 0 buffer int[4] 4 9 0 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %loaded = load <3 x i32>, ptr addrspace(1) %in
  %narrow = trunc <3 x i32> %loaded to <3 x i24>
  %squares = mul <3 x i24> %narrow, %narrow
  %wide = sext <3 x i24> %squares to <3 x i32>
  store <3 x i32> %wide, ptr addrspace(1) %out
  ret void
}
