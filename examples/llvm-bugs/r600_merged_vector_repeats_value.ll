; llc merges %both, which holds each value twice, into another vector. It then corrects the export's
; swizzle for only one channel of each pair.
;
; /*!
; [config]
; name: a vector that is exported twice
;
; [test]
; arg_in: 0 buffer float4[1] 5 0 0 0
; arg_out: param2 buffer float4[1] 10 10 0 0
; !*/

target triple = "r600"

define amdgpu_vs void @k(<4 x float> inreg %in) {
entry:
  %first = insertelement <4 x float> poison, float 3.0, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %first, i32 0, i32 2)
  %x = extractelement <4 x float> %in, i32 0
  %sum = fadd float %x, %x
  %one = insertelement <4 x float> zeroinitializer, float %sum, i32 0
  %both = insertelement <4 x float> %one, float %sum, i32 1
  call void @llvm.r600.store.swizzle(<4 x float> %both, i32 1, i32 2)
  %negative = fcmp olt float %x, 0.0
  br i1 %negative, label %done, label %other

other:
  br label %done

done:
  %mark = phi float [ 4.0, %entry ], [ 6.0, %other ]
  %third = insertelement <4 x float> poison, float %mark, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %third, i32 3, i32 2)
  call void @llvm.r600.store.swizzle(<4 x float> %both, i32 2, i32 2)
  ret void
}

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
