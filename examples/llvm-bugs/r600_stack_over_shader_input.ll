; llc shifts an i128 on its stack, which starts in T2. It writes there before it has saved the third input,
; which arrives in T2.
;
; /*!
; [config]
; name: a wide shift in a shader with three inputs
;
; [test]
; arg_in: 0 buffer uint4[1] 0 0 0 0
; arg_in: 1 buffer uint4[1] 0 0 0 0
; arg_in: 2 buffer float4[1] 7 0 0 0
; arg_out: param0 buffer float4[1] 0 0 0 0
; arg_out: param1 buffer float4[1] 8 0 0 0
; !*/

target triple = "r600"

define amdgpu_gs void @k(<4 x i32> inreg %a, <4 x i32> inreg %b, <4 x float> inreg %c) {
  %x = extractelement <4 x i32> %a, i32 1
  %wide = zext i32 %x to i128
  %count = and i128 %wide, 127
  %shifted = lshr i128 %wide, %count
  %low = trunc i128 %shifted to i32
  %bits = bitcast i32 %low to float
  %first = insertelement <4 x float> zeroinitializer, float %bits, i32 2
  call void @llvm.r600.store.swizzle(<4 x float> %first, i32 0, i32 2)
  %y = extractelement <4 x float> %c, i32 0
  %sum = fadd float %y, 1.0
  %second = insertelement <4 x float> zeroinitializer, float %sum, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %second, i32 1, i32 2)
  ret void
}

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
