; The kin of the intrinsics in the other files here, for generated inputs.

define float @fix_single(float %q, float %d, float %n) {
  %r = call float @llvm.amdgcn.div.fixup.f32(float %q, float %d, float %n)
  ret float %r
}

define i64 @carryless(i64 %a, i64 %b) {
  %r = call i64 @llvm.clmul.i64(i64 %a, i64 %b)
  ret i64 %r
}

define <4 x i16> @splice_right(<4 x i16> %a, <4 x i16> %b) {
  %r = call <4 x i16> @llvm.vector.splice.right.v4i16(<4 x i16> %a, <4 x i16> %b, i32 1)
  ret <4 x i16> %r
}

define <3 x i32> @deinterleave(<6 x i32> %a) {
  %both = call {<3 x i32>, <3 x i32>} @llvm.vector.deinterleave2.v6i32(<6 x i32> %a)
  %even = extractvalue {<3 x i32>, <3 x i32>} %both, 0
  %odd = extractvalue {<3 x i32>, <3 x i32>} %both, 1
  %r = sub <3 x i32> %even, %odd
  ret <3 x i32> %r
}
