; llc carries a <4 x i12> to the next block through a bitcast to a type of another size, which its verifier rejects.
;
; /*!
; [config]
; name: a vector of i12 in two blocks
;
; [test]
; arg_in: 1 buffer ushort[4] 1 2 0x1003 0xfff
; arg_out: 0 buffer short[4] 1 2 3 -1
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %loaded = load <4 x i16>, ptr addrspace(1) %in
  %narrow = trunc <4 x i16> %loaded to <4 x i12>
  %third = extractelement <4 x i12> %narrow, i32 2
  %zero = icmp eq i12 %third, 0
  br i1 %zero, label %done, label %extend

extend:
  %wide = sext <4 x i12> %narrow to <4 x i16>
  store <4 x i16> %wide, ptr addrspace(1) %out
  br label %done

done:
  ret void
}
