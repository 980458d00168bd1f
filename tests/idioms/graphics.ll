; Intrinsics that llc makes one instruction of, and that our compiler builds from others.

define float @rcp_legacy(float %x) {
  %r = call float @llvm.amdgcn.rcp.legacy(float %x)
  ret float %r
}

define float @rsq_legacy(float %x) {
  %r = call float @llvm.amdgcn.rsq.legacy(float %x)
  ret float %r
}

define float @cubeid(float %x, float %y, float %z) {
  %r = call float @llvm.amdgcn.cubeid(float %x, float %y, float %z)
  ret float %r
}

define float @cubesc(float %x, float %y, float %z) {
  %r = call float @llvm.amdgcn.cubesc(float %x, float %y, float %z)
  ret float %r
}

define float @cubetc(float %x, float %y, float %z) {
  %r = call float @llvm.amdgcn.cubetc(float %x, float %y, float %z)
  ret float %r
}

define float @cubema(float %x, float %y, float %z) {
  %r = call float @llvm.amdgcn.cubema(float %x, float %y, float %z)
  ret float %r
}

define i32 @sad_u8(i32 %x, i32 %y, i32 %z) {
  %r = call i32 @llvm.amdgcn.sad.u8(i32 %x, i32 %y, i32 %z)
  ret i32 %r
}

define i32 @sad_hi_u8(i32 %x, i32 %y, i32 %z) {
  %r = call i32 @llvm.amdgcn.sad.hi.u8(i32 %x, i32 %y, i32 %z)
  ret i32 %r
}

define i32 @sad_u16(i32 %x, i32 %y, i32 %z) {
  %r = call i32 @llvm.amdgcn.sad.u16(i32 %x, i32 %y, i32 %z)
  ret i32 %r
}

define i32 @msad_u8(i32 %x, i32 %y, i32 %z) {
  %r = call i32 @llvm.amdgcn.msad.u8(i32 %x, i32 %y, i32 %z)
  ret i32 %r
}

define i32 @lerp(i32 %x, i32 %y, i32 %z) {
  %r = call i32 @llvm.amdgcn.lerp(i32 %x, i32 %y, i32 %z)
  ret i32 %r
}

define <2 x i16> @cvt_pk_i16(i32 %x, i32 %y) {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 %x, i32 %y)
  ret <2 x i16> %r
}

define <2 x i16> @cvt_pk_u16(i32 %x, i32 %y) {
  %r = call <2 x i16> @llvm.amdgcn.cvt.pk.u16(i32 %x, i32 %y)
  ret <2 x i16> %r
}

define i32 @cvt_pk_u8_f32(float %x, i32 %y, i32 %z) {
  %r = call i32 @llvm.amdgcn.cvt.pk.u8.f32(float %x, i32 %y, i32 %z)
  ret i32 %r
}
