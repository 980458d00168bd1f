; llc 22 merges the two exported vectors, and then copies the first channel of the input for its second.
;
; /*!
; [config]
; name: two exports with an element in common
;
; [test]
; arg_in: 0 buffer float4[1] 5 7 0 0
; arg_out: param1 buffer float4[1] 3 7 0 0
; !*/

target triple = "r600"

define amdgpu_vs void @k(<4 x float> inreg %in) {
  %first = insertelement <4 x float> <float poison, float poison, float 0.0, float 0.0>, float 3.0, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %first, i32 0, i32 2)
  %y = extractelement <4 x float> %in, i32 1
  %second = insertelement <4 x float> %first, float %y, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %second, i32 1, i32 2)
  ret void
}

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
