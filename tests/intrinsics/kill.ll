; /*!
; [config]
; global_size: 4 0 0
;
; [test]
; name: a pixel that is killed exports nothing
; kernel_name: discard
; arg_in: 0 buffer float[4] 1 -2 3 nan
; arg_in: mrt0 buffer float4[4] repeat 9
; arg_out: mrt0 buffer float4[4] 1 1 1 1  9 9 9 9  3 3 3 3  9 9 9 9
;
; [test]
; name: all of the second wave is killed
; kernel_name: discard
; global_size: 65 0 0
; arg_in: 0 buffer float[65] repeat -1 1
; arg_in: mrt0 buffer float4[65] repeat 9
; arg_out: mrt0 buffer float4[65] repeat 9 9 9 9  1 1 1 1
;
; [test]
; name: a kill ends a loop, and there is no result
; kernel_name: halvings
; arg_in: 0 buffer int[4] 6 8 1 32
; arg_in: return buffer float[4] repeat 9
; arg_out: return buffer float[4] 9 3 0 5
;
; [test]
; name: a message changes nothing
; kernel_name: message
; arg_in: 0 int 5
; arg_in: 1 buffer float[4] 1 2 3 4
; arg_out: return buffer float[4] 1 2 3 4
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_ps void @discard(float %x) {
  %lives = fcmp oge float %x, 0.0
  call void @llvm.amdgcn.kill(i1 %lives)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %x, float %x, float %x, float %x, i1 true, i1 true)
  ret void
}

; The logarithm of a power of two.
define amdgpu_ps float @halvings(i32 %n) {
entry:
  br label %loop
loop:
  %rest = phi i32 [ %n, %entry ], [ %half, %halve ]
  %count = phi float [ 0.0, %entry ], [ %more, %halve ]
  %done = icmp ule i32 %rest, 1
  br i1 %done, label %end, label %halve
halve:
  %bit = and i32 %rest, 1
  %even = icmp eq i32 %bit, 0
  call void @llvm.amdgcn.kill(i1 %even)
  %half = lshr i32 %rest, 1
  %more = fadd float %count, 1.0
  br label %loop
end:
  ret float %count
}

define amdgpu_gs float @message(i32 inreg %wave, float %x) {
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %wave)
  ret float %x
}
