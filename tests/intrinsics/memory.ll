; /*!
; [config]
;
; [test]
; name: variables in global memory
; kernel_name: variables
; arg_in: 1 int 1
; arg_out: 0 buffer int[3] 47 25 7
;
; [test]
; name: the next launch finds their first values
; kernel_name: variables
; arg_in: 1 int 0
; arg_out: 0 buffer int[3] 47 20 7
;
; [test]
; name: another kernel, which meets them in another order
; kernel_name: other
; arg_out: 0 buffer int[1] 41
;
; [test]
; name: constant pointers of 32 bits
; kernel_name: low
; arg_in: 1 buffer int[3] 1 2 3
; arg_in: 2 buffer int[1] 50
; arg_out: 0 buffer int[1] 53
;
; [test]
; name: a shader takes a struct, such a pointer and bfloats
; kernel_name: shader
; global_size: 2 0 0
; arg_in: 0 uint[2] 0xffff0001 0x40000000
; arg_in: 1 buffer float[2] 100 8
; arg_in: 2 buffer uint[4] 0x3f804040 0x3f000000  0xc0004000 0x3e800000
; # 3 and 1 times 0.5, and 2 and -2 times 0.25; each plus 2 + 8.
; arg_out: return buffer ushort2[2] 0x4138 0x4128  0x4128 0x4118
; !*/

target triple = "amdgcn-mesa-mesa3d"

@total = addrspace(1) global i32 40
@pair = addrspace(1) global [2 x i32] [i32 10, i32 20]
@step = addrspace(4) constant i32 7
@table = addrspace(4) constant [2 x ptr addrspace(1)] [ptr addrspace(1) @pair, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @pair, i32 1)]
@cursor = addrspace(1) global ptr addrspace(4) @step

define amdgpu_kernel void @variables(ptr addrspace(1) %out, i32 %index) {
  %where = load ptr addrspace(4), ptr addrspace(1) @cursor
  %step = load i32, ptr addrspace(4) %where
  %old = load i32, ptr addrspace(1) @total
  %new = add i32 %old, %step
  store volatile i32 %new, ptr addrspace(1) @total
  %entry = getelementptr ptr addrspace(1), ptr addrspace(4) @table, i32 %index
  %chosen = load ptr addrspace(1), ptr addrspace(4) %entry
  store i32 25, ptr addrspace(1) %chosen
  %total = load volatile i32, ptr addrspace(1) @total
  %second = load i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @pair, i32 1)
  %r0 = insertvalue [3 x i32] poison, i32 %total, 0
  %r1 = insertvalue [3 x i32] %r0, i32 %second, 1
  %r2 = insertvalue [3 x i32] %r1, i32 %step, 2
  store [3 x i32] %r2, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @other(ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(1) @total, i32 1 monotonic
  %new = load volatile i32, ptr addrspace(1) @total
  store i32 %new, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @low(ptr addrspace(1) %out, ptr addrspace(6) %first, ptr addrspace(6) %second) {
  %at = getelementptr i32, ptr addrspace(6) %first, i32 2
  %x = load i32, ptr addrspace(6) %at
  %wide = addrspacecast ptr addrspace(6) %second to ptr addrspace(4)
  %y = load i32, ptr addrspace(4) %wide
  %r = add i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_vs <2 x bfloat> @shader({ i16, float } inreg %shared, ptr addrspace(6) inreg %table, { <2 x bfloat>, float } %own) {
  %index = extractvalue { i16, float } %shared, 0
  %bias = extractvalue { i16, float } %shared, 1
  %entry = getelementptr float, ptr addrspace(6) %table, i16 %index
  %looked.up = load float, ptr addrspace(6) %entry
  %offset = fadd float %bias, %looked.up
  %pair = extractvalue { <2 x bfloat>, float } %own, 0
  %factor = extractvalue { <2 x bfloat>, float } %own, 1
  %wide = fpext <2 x bfloat> %pair to <2 x float>
  %both = insertelement <2 x float> poison, float %factor, i32 0
  %mixed = insertelement <2 x float> %both, float %offset, i32 1
  %factors = shufflevector <2 x float> %mixed, <2 x float> poison, <2 x i32> zeroinitializer
  %offsets = shufflevector <2 x float> %mixed, <2 x float> poison, <2 x i32> <i32 1, i32 1>
  %sum = call <2 x float> @llvm.fma.v2f32(<2 x float> %wide, <2 x float> %factors, <2 x float> %offsets)
  %r = fptrunc <2 x float> %sum to <2 x bfloat>
  ret <2 x bfloat> %r
}
