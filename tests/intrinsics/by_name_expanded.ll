; C's math functions, and inline assembly that passes values through.
;
; /*!
; [config]
;
; [test]
; name: functions with other types than their own float
; kernel_name: math
; arg_in: 2 float -7.5
; arg_in: 3 double 2.5
; arg_out: 0 buffer float[3] -1.5 -30 -1.875
; arg_out: 1 buffer long[2] 3 2
;
; [test]
; name: each output of assembly is the input in its register
; kernel_name: assembly
; arg_in: 1 int 5
; arg_in: 2 int 6
; arg_out: 0 buffer int[3] 6 5 6
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @math(ptr addrspace(1) %reals, ptr addrspace(1) %wholes, float %x, double %y) {
  %rest = call float @fmodf(float %x, float 2.0)
  %more = call float @ldexpf(float %x, i32 2)
  %less = call float @scalbnf(float %x, i32 -2)
  %one = insertelement <3 x float> poison, float %rest, i32 0
  %two = insertelement <3 x float> %one, float %more, i32 1
  %three = insertelement <3 x float> %two, float %less, i32 2
  store <3 x float> %three, ptr addrspace(1) %reals, align 4
  %away = call i64 @lround(double %y)
  %even = call i64 @llrint(double %y)
  store i64 %away, ptr addrspace(1) %wholes
  %next = getelementptr i64, ptr addrspace(1) %wholes, i32 1
  store i64 %even, ptr addrspace(1) %next
  ret void
}

define amdgpu_kernel void @assembly(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %pair = call { i32, i32 } asm "", "=v,=v,1,0"(i32 %x, i32 %y)
  store { i32, i32 } %pair, ptr addrspace(1) %out
  %same = call i32 asm "; in place", "={v7},v,{v7}"(i32 %x, i32 %y)
  %last = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %same, ptr addrspace(1) %last
  ret void
}

declare float @fmodf(float, float)
declare float @ldexpf(float, i32)
declare float @scalbnf(float, i32)
declare i64 @lround(double)
declare i64 @llrint(double)
