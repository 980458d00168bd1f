; Masked accesses touch only their lanes, so the buffers end before the vectors do. Work-item i has the mask i.
; The gather and the store have LLVM 22's form, with no operand for the alignment.
;
; /*!
; [config]
;
; [test]
; kernel_name: load
; global_size: 4 0 0
; arg_in: 1 buffer uint[2] 1 2
; arg_out: 0 buffer uint[12] 7 8 9 1 8 9 7 2 9 1 2 9
;
; [test]
; kernel_name: gather
; global_size: 8 0 0
; arg_in: 1 buffer uint[3] 1 2 3
; arg_out: 0 buffer uint[24] 7 8 9 3 8 9 7 2 9 3 2 9 7 8 1 3 8 1 7 2 1 3 2 1
;
; [test]
; kernel_name: expand
; global_size: 7 0 0
; arg_in: 1 buffer uint[2] 1 2
; arg_out: 0 buffer uint[21] 7 8 9 1 8 9 7 1 9 1 2 9 7 8 1 1 8 2 7 1 2
;
; [test]
; kernel_name: store
; global_size: 8 0 0
; arg_out: 0 buffer uint[24] 0 0 0 7 0 0 0 8 0 7 8 0 0 0 9 7 0 9 0 8 9 7 8 9
;
; [test]
; kernel_name: scatter
; global_size: 8 0 0
; arg_out: 0 buffer uint[24] 0 0 0 0 0 7 0 8 0 0 8 7 9 0 0 9 0 7 9 8 0 9 8 7
;
; [test]
; kernel_name: compress
; global_size: 8 0 0
; arg_out: 0 buffer uint[24] 0 0 0 7 0 0 8 0 0 7 8 0 9 0 0 7 9 0 8 9 0 7 8 9
;
; [test]
; kernel_name: rearrange
; global_size: 1 0 0
; arg_in: 0 buffer uint[4] 10 11 12 13
; arg_out: 0 buffer uint[4] 10 0 12 13
; !*/

define amdgpu_kernel void @load(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %bits = trunc i32 %i to i3
  %mask = bitcast i3 %bits to <3 x i1>
  %row = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %i
  %r = call <3 x i32> @llvm.masked.load.v3i32.p1(ptr addrspace(1) %in, i32 4, <3 x i1> %mask, <3 x i32> <i32 7, i32 8, i32 9>)
  store <3 x i32> %r, ptr addrspace(1) %row, align 4
  ret void
}

define amdgpu_kernel void @gather(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %bits = trunc i32 %i to i3
  %mask = bitcast i3 %bits to <3 x i1>
  %row = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %i
  %places = getelementptr i32, ptr addrspace(1) %in, <3 x i32> <i32 2, i32 1, i32 0>
  %r = call <3 x i32> @llvm.masked.gather.v3i32.v3p1(<3 x ptr addrspace(1)> %places, <3 x i1> %mask, <3 x i32> <i32 7, i32 8, i32 9>)
  store <3 x i32> %r, ptr addrspace(1) %row, align 4
  ret void
}

define amdgpu_kernel void @expand(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %bits = trunc i32 %i to i3
  %mask = bitcast i3 %bits to <3 x i1>
  %row = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %i
  %r = call <3 x i32> @llvm.masked.expandload.v3i32(ptr addrspace(1) %in, <3 x i1> %mask, <3 x i32> <i32 7, i32 8, i32 9>)
  store <3 x i32> %r, ptr addrspace(1) %row, align 4
  ret void
}

define amdgpu_kernel void @store(ptr addrspace(1) %out) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %bits = trunc i32 %i to i3
  %mask = bitcast i3 %bits to <3 x i1>
  %row = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %i
  call void @llvm.masked.store.v3i32.p1(<3 x i32> <i32 7, i32 8, i32 9>, ptr addrspace(1) align 4 %row, <3 x i1> %mask)
  ret void
}

define amdgpu_kernel void @scatter(ptr addrspace(1) %out) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %bits = trunc i32 %i to i3
  %mask = bitcast i3 %bits to <3 x i1>
  %row = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %i
  %places = getelementptr i32, ptr addrspace(1) %row, <3 x i32> <i32 2, i32 1, i32 0>
  call void @llvm.masked.scatter.v3i32.v3p1(<3 x i32> <i32 7, i32 8, i32 9>, <3 x ptr addrspace(1)> %places, i32 4, <3 x i1> %mask)
  ret void
}

define amdgpu_kernel void @compress(ptr addrspace(1) %out) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %bits = trunc i32 %i to i3
  %mask = bitcast i3 %bits to <3 x i1>
  %row = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %i
  call void @llvm.masked.compressstore.v3i32(<3 x i32> <i32 7, i32 8, i32 9>, ptr addrspace(1) %row, <3 x i1> %mask)
  ret void
}

define amdgpu_kernel void @rearrange(ptr addrspace(1) %out) {
  %x = load <4 x i32>, ptr addrspace(1) %out
  %steps = call <4 x i32> @llvm.stepvector.v4i32()
  %reversed = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %x)
  %spliced = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %reversed, <4 x i32> %steps, i32 -1)
  %top = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %x, i64 2)
  %r = call <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32> %spliced, <2 x i32> %top, i64 2)
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}
