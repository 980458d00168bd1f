; Accesses through descriptors that check has to make.

define amdgpu_ps <4 x float> @raw_load(ptr addrspace(8) inreg %buffer, i32 %index) {
  %offset = shl i32 %index, 4
  %r = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %buffer, i32 %offset, i32 16, i32 0)
  ret <4 x float> %r
}

define amdgpu_ps void @raw_store(<4 x i32> inreg, <2 x float>, i32, i8 %byte) {
  %offset = shl i32 %2, 3
  call void @llvm.amdgcn.raw.buffer.store.v2f32(<2 x float> %1, <4 x i32> %0, i32 %offset, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i8(i8 %byte, <4 x i32> %0, i32 %2, i32 0, i32 0)
  ret void
}

define amdgpu_ps float @struct_load(ptr addrspace(8) inreg %buffer, i32 %record, i32 %member) {
  %offset = shl i32 %member, 2
  %r = call float @llvm.amdgcn.struct.ptr.buffer.load.f32(ptr addrspace(8) %buffer, i32 %record, i32 %offset, i32 0, i32 0)
  ret float %r
}

define amdgpu_kernel void @atomics(ptr addrspace(1) %out, ptr addrspace(8) %buffer, i32 %x, i32 %record) {
  %old = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.smax.i32(i32 %x, ptr addrspace(8) %buffer, i32 %record, i32 8, i32 0, i32 0)
  %seen = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.cmpswap.i32(i32 7, i32 %old, ptr addrspace(8) %buffer, i32 %record, i32 8, i32 0, i32 0)
  store i32 %seen, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @scalar_load(ptr addrspace(1) %out, <4 x i32> %buffer, i32 %index) {
  %offset = shl i32 %index, 3
  %r = call <2 x i32> @llvm.amdgcn.s.buffer.load.v2i32(<4 x i32> %buffer, i32 %offset, i32 0)
  store <2 x i32> %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @formats(ptr addrspace(8) %from, ptr addrspace(8) %to, i32 %record) {
  %pair = call <2 x float> @llvm.amdgcn.struct.ptr.buffer.load.format.v2f32(ptr addrspace(8) %from, i32 %record, i32 8, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.format.v2f32(<2 x float> %pair, ptr addrspace(8) %to, i32 16, i32 0, i32 0)
  ; 78 is four unsigned dwords, and 68 is one.
  %first = call i32 @llvm.amdgcn.raw.ptr.tbuffer.load.i32(ptr addrspace(8) %from, i32 32, i32 0, i32 78, i32 0)
  call void @llvm.amdgcn.raw.ptr.tbuffer.store.i32(i32 %first, ptr addrspace(8) %to, i32 4, i32 0, i32 68, i32 0)
  ret void
}
