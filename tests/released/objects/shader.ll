; The source of shader.o.
define amdgpu_ps void @tint(float inreg %gain, float %red, float %green) {
  %r = fmul float %red, %gain
  %g = fadd float %green, %gain
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %r, float %g, float 0.0, float 1.0, i1 true, i1 true)
  ret void
}
