; llc 19 stores four bytes for the one, and divides their address by 4 twice.
;
; /*!
; [config]
; name: the element after an inserted vector
;
; [test]
; arg_out: 0 buffer uchar[1] 9
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %all = call <8 x i8> @llvm.vector.insert.v8i8.v7i8(<8 x i8> splat (i8 9), <7 x i8> zeroinitializer, i64 0)
  %last = extractelement <8 x i8> %all, i32 7
  store i8 %last, ptr addrspace(1) %out
  ret void
}

declare <8 x i8> @llvm.vector.insert.v8i8.v7i8(<8 x i8>, <7 x i8>, i64)
