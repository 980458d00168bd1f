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

; Whatever format and selectors a launch brings.
define amdgpu_kernel void @any_format(ptr addrspace(1) %out, ptr addrspace(1) %data, i32 %settings) {
  %mixed = mul i32 %settings, u0x9e3779b1
  %flags = lshr i32 %mixed, 13
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 64, i32 %flags)
  %r = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.format.v4f32(ptr addrspace(8) %buffer, i32 16, i32 0, i32 0)
  store <4 x float> %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @any_format_stored(ptr addrspace(1) %data, <4 x float> %x, i32 %settings) {
  %mixed = mul i32 %settings, u0x9e3779b1
  %high = lshr i32 %mixed, 13
  %format = and i32 %high, u0x7f000
  %flags = or i32 %format, u0xfac
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 64, i32 %flags)
  call void @llvm.amdgcn.raw.ptr.buffer.store.format.v4f32(<4 x float> %x, ptr addrspace(8) %buffer, i32 16, i32 0, i32 0)
  ret void
}

define i32 @fat_pointer(ptr addrspace(7) %p, i8 %index, i32 %x) {
  %at = getelementptr i32, ptr addrspace(7) %p, i8 %index
  %old = atomicrmw add ptr addrspace(7) %at, i32 %x monotonic
  %pair = cmpxchg ptr addrspace(7) %p, i32 %old, i32 5 monotonic monotonic
  %done = extractvalue { i32, i1 } %pair, 1
  %next = getelementptr i8, ptr addrspace(7) %p, i32 10
  %short = load i16, ptr addrspace(7) %next, align 1
  %wide = zext i16 %short to i32
  %r = select i1 %done, i32 %old, i32 %wide
  ret i32 %r
}
