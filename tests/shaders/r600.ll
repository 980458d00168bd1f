; /*!
; [config]
; name: R600 shaders
;
; [test]
; name: a matrix from three constant buffers
; kernel_name: transform
; global_size: 2 0 0
; arg_in: 1 buffer float4[2] 1 2 3 1  -1 0 2 1
; arg_in: 2 float4 5 6 7 8
; arg_in: cb0 buffer float4[2] 2 0 0 10  0 3 0 20
; arg_in: cb1 buffer float4[201] repeat 0 0 4 30
; arg_in: cb15 buffer float4[34] repeat 1 1 1 1
; arg_out: pos60 buffer float4[2] 12 26 42 7  8 20 38 2
; arg_out: param0 buffer float4[2] 12 0 1 12  8 0 1 8
; arg_out: param1 buffer float4[2] 6 6 5 8  6 6 5 8
;
; [test]
; name: zero times infinity is zero in a dot product
; kernel_name: transform
; arg_in: 1 float4 inf 1 1 1
; arg_in: 2 float4 0 0 0 0
; arg_in: cb0 buffer float4[2] 0 1 2 3  1 0 0 0
; arg_in: cb1 buffer float4[201] repeat 0
; arg_in: cb15 buffer float4[34] repeat -1 0 0 0
; arg_out: pos60 buffer float4[1] 6 inf 0 -inf
;
; [test]
; name: a constant at an index of each pixel's own
; kernel_name: palette
; global_size: 130 0 0
; local_size: 65 0 0
; arg_in: 0 buffer int4[130] repeat 2 0 0 0  0 0 0 0
; arg_in: cb2 buffer float4[3] 1 2 3 4  5 6 7 8  9 10 11 12
; arg_out: pixel0 buffer float4[130] repeat 9 10 11 12  1 2 3 4
;
; [test]
; name: an export in each arm
; kernel_name: branch
; global_size: 3 0 0
; arg_in: 0 buffer float4[3] 1 2 0 4  1 2 3 4  5 6 -7 8
; arg_in: 1 buffer float4[3] 10 11 12 13  20 21 22 23  30 31 32 33
; arg_out: pixel0 buffer float4[3] 10 11 12 13  2 4 6 8  30 31 32 33
;
; [test]
; name: the stack lies past the inputs
; kernel_name: stack
; global_size: 2 0 0
; arg_in: 2 buffer int4[2] 0 1 0 0  0 3 0 0
; arg_in: 3 buffer float4[2] 1 2 3 4  5 6 7 8
; arg_out: pos61 buffer float4[2] 1 9 3 4  5 6 7 9
;
; [test]
; name: a kernel's first buffer starts with its sizes
; kernel_name: kernel
; global_size: 1 0 0
; arg_in: 1 uint 16
; arg_in: cb0 buffer int[64] repeat 100
; arg_in: cb1 buffer int[8] 0 0 0 0 7 0 0 0
; arg_out: 0 buffer int[3] 1 100 7
; !*/

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
declare float @llvm.r600.dot4(<4 x float>, <4 x float>)

define amdgpu_vs void @transform(<4 x float> inreg %ids, <4 x float> inreg %position, <4 x float> inreg %colour) {
  %row0 = load <4 x float>, ptr addrspace(8) null
  %row1 = load <4 x float>, ptr addrspace(8) getelementptr (<4 x float>, ptr addrspace(8) null, i32 1)
  %row2 = load <4 x float>, ptr addrspace(9) getelementptr (<4 x float>, ptr addrspace(9) null, i32 200)
  %row3 = load <4 x float>, ptr addrspace(23) getelementptr (<4 x float>, ptr addrspace(23) null, i32 33)
  %x = call float @llvm.r600.dot4(<4 x float> %position, <4 x float> %row0)
  %y = call float @llvm.r600.dot4(<4 x float> %position, <4 x float> %row1)
  %z = call float @llvm.r600.dot4(<4 x float> %row2, <4 x float> %position)
  %w = call float @llvm.r600.dot4(<4 x float> %position, <4 x float> %row3)
  %with.x = insertelement <4 x float> poison, float %x, i32 0
  %with.y = insertelement <4 x float> %with.x, float %y, i32 1
  %with.z = insertelement <4 x float> %with.y, float %z, i32 2
  %moved = insertelement <4 x float> %with.z, float %w, i32 3
  call void @llvm.r600.store.swizzle(<4 x float> %moved, i32 60, i32 1)
  %fog = shufflevector <4 x float> %moved, <4 x float> <float 0.0, float 1.0, float 0.0, float 0.0>, <4 x i32> <i32 0, i32 4, i32 5, i32 0>
  call void @llvm.r600.store.swizzle(<4 x float> %fog, i32 0, i32 2)
  %mixed = shufflevector <4 x float> %colour, <4 x float> poison, <4 x i32> <i32 1, i32 1, i32 0, i32 3>
  call void @llvm.r600.store.swizzle(<4 x float> %mixed, i32 1, i32 2)
  ret void
}

define amdgpu_ps void @palette(<4 x i32> inreg %input) {
  %index = extractelement <4 x i32> %input, i32 0
  %entry = getelementptr <4 x float>, ptr addrspace(10) null, i32 %index
  %colour = load <4 x float>, ptr addrspace(10) %entry
  call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
  ret void
}

define amdgpu_ps void @branch(<4 x float> inreg %near, <4 x float> inreg %far) {
  %depth = extractelement <4 x float> %near, i32 2
  %hidden = fcmp olt float %depth, 0.5
  br i1 %hidden, label %behind, label %before
behind:
  call void @llvm.r600.store.swizzle(<4 x float> %far, i32 0, i32 0)
  br label %end
before:
  %bright = fadd <4 x float> %near, %near
  call void @llvm.r600.store.swizzle(<4 x float> %bright, i32 0, i32 0)
  br label %end
end:
  ret void
}

define amdgpu_vs void @stack(<4 x float> inreg %a, <4 x float> inreg %b, <4 x i32> inreg %indices, <4 x float> inreg %values) {
  %array = alloca [4 x float], align 16, addrspace(5)
  store <4 x float> %values, ptr addrspace(5) %array
  %any = extractelement <4 x i32> %indices, i32 1
  %index = and i32 %any, 3
  %place = getelementptr float, ptr addrspace(5) %array, i32 %index
  store float 9.0, ptr addrspace(5) %place
  %changed = load <4 x float>, ptr addrspace(5) %array
  call void @llvm.r600.store.swizzle(<4 x float> %changed, i32 61, i32 1)
  ret void
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(9) %constant) {
  %groups = load i32, ptr addrspace(8) null
  store i32 %groups, ptr addrspace(1) %out
  %given = load i32, ptr addrspace(8) getelementptr (i32, ptr addrspace(8) null, i32 50)
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %given, ptr addrspace(1) %second
  %fetched = load i32, ptr addrspace(9) %constant, align 16
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %fetched, ptr addrspace(1) %third
  ret void
}
