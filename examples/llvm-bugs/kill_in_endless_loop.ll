; Only a kill leaves this loop. llc clears the exec mask and branches back all the same, so the wave
; never ends and its other pixels export nothing.
;
; /*!
; [config]
; name: a loop that only a kill ends
; global_size: 2 0 0
;
; [test]
; arg_in: 0 buffer float[2] 1 -1
; arg_in: mrt0 buffer float4[2] repeat 9
; arg_out: mrt0 buffer float4[2] 1 1 1 1  9 9 9 9
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps void @k(float %x) {
entry:
  %lives = fcmp ogt float %x, 0.0
  br i1 %lives, label %draw, label %die

die:
  call void @llvm.amdgcn.kill(i1 false)
  br label %die

draw:
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %x, float %x, float %x, float %x, i1 true, i1 true)
  ret void
}
