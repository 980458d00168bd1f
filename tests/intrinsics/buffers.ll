; In the last dword of a descriptor, twelve bits select the components. Three for the number format and
; four for the data format follow.
;
; /*!
; [config]
;
; [test]
; name: bytes from 0 to 1
; kernel_name: load
; arg_in: 1 buffer uchar[4] 0 51 255 1
; arg_in: 2 uint 0x50fac
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] 0 0.2 1 0x1.010102p-8
;
; [test]
; name: floats of 11, 11 and 10 bits
; kernel_name: load
; arg_in: 1 buffer uint[1] 0xf7de0bc0
; arg_in: 2 uint 0x373ac
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] 1 1.015625 64512 1
;
; [test]
; name: floats of 10, 11 and 11 bits
; kernel_name: load
; arg_in: 1 buffer uint[1] 0xf8010210
; arg_in: 2 uint 0x3f3ac
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] 3 0x1p-14 inf 1
;
; [test]
; name: the data format 0 stands for no buffer
; kernel_name: load
; arg_in: 1 buffer float[4] 1 2 3 4
; arg_in: 2 uint 0x7fac
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] 0 0 0 0
;
; [test]
; name: so it does in an access without a format, but for a scalar one
; kernel_name: unbound
; arg_in: 0 buffer int[6] 1 2 3 4 5 6
; arg_in: 1 uint 0
; arg_out: 0 buffer int[6] 1 2 3 0 0 1
;
; [test]
; name: any other data format will do there
; kernel_name: unbound
; arg_in: 0 buffer int[6] 1 2 3 4 5 6
; arg_in: 1 uint 0x8000
; arg_out: 0 buffer int[6] 1 9 12 1 3 1
;
; [test]
; name: shorts from -1 to 1
; kernel_name: load
; arg_in: 1 buffer short[4] -32768 -32767 32767 0
; arg_in: 2 uint 0x61fac
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] -1 -1 1 0
;
; [test]
; name: 10, 10, 10 and 2 bits with a sign
; kernel_name: load
; arg_in: 1 buffer uint[1] 0xbff80005
; arg_in: 2 uint 0x4bfac
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] 5 -512 -1 -2
;
; [test]
; name: 2, 10, 10 and 10 bits without
; kernel_name: load
; arg_in: 1 buffer uint[1] 0xffc01016
; arg_in: 2 uint 0x42fac
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] 2 5 1 1023
;
; [test]
; name: steps that miss zero
; kernel_name: load
; arg_in: 1 buffer char[4] -128 127 25 -26
; arg_in: 2 uint 0x56fac
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] -1 1 0.2 -0.2
;
; [test]
; name: halves, swapped, and then 0 and 1
; kernel_name: load
; arg_in: 1 buffer ushort[2] 0xc100 0x0001
; arg_in: 2 uint 0x2f225
; arg_in: 3 int 0
; arg_out: 0 buffer float[4] 0x1p-24 -2.5 0 1
;
; [test]
; name: one signed byte, and an integer 1
; kernel_name: load
; arg_in: 1 buffer char[4] 9 -3 9 9
; arg_in: 2 uint 0xd3ac
; arg_in: 3 int 1
; arg_out: 0 buffer int[4] -3 0 0 1
;
; [test]
; name: three dwords backwards
; kernel_name: load
; arg_in: 1 buffer uint[4] 1 2 3 4
; arg_in: 2 uint 0x6c12e
; arg_in: 3 int 0
; arg_out: 0 buffer uint[4] 3 2 1 0
;
; [test]
; name: out of range, only a selected 1 is left
; kernel_name: load
; arg_in: 1 buffer uchar[20] repeat 255
; arg_in: 2 uint 0x503ac
; arg_in: 3 int 16
; arg_out: 0 buffer float[4] 0 0 0 1
;
; [test]
; name: floats to bytes, with a tie to even
; kernel_name: store
; arg_in: 0 buffer uint[4] repeat 0x77777777
; arg_in: 1 uint 0x50fac
; arg_in: 2 buffer float[4] 0.5 -3 7 nan
; arg_out: 0 buffer uint[4] 0x00ff0080 0x77777777 0x77777777 0x77777777
;
; [test]
; name: floats to signed shorts
; kernel_name: store
; arg_in: 0 buffer uint[4] repeat 0x77777777
; arg_in: 1 uint 0x61fac
; arg_in: 2 buffer float[4] -9 1 0.25 -0.5
; arg_out: 0 buffer uint[4] 0x7fff8001 0xc0002000 0x77777777 0x77777777
;
; [test]
; name: integers saturate
; kernel_name: store
; arg_in: 0 buffer uint[4] repeat 0x77777777
; arg_in: 1 uint 0x1dfac
; arg_in: 2 buffer int[4] 200 -200 1 1
; arg_out: 0 buffer uint[4] 0x7777807f 0x77777777 0x77777777 0x77777777
;
; [test]
; name: unsigned ones too
; kernel_name: store
; arg_in: 0 buffer uint[4] repeat 0x77777777
; arg_in: 1 uint 0x34fac
; arg_in: 2 buffer uint[4] 5000 1 3 9
; arg_out: 0 buffer uint[4] 0x00c00fff 0x77777777 0x77777777 0x77777777
;
; [test]
; name: a half
; kernel_name: store
; arg_in: 0 buffer uint[4] repeat 0x77777777
; arg_in: 1 uint 0x17fac
; arg_in: 2 buffer float[4] -2.5 1 1 1
; arg_out: 0 buffer uint[4] 0x7777c100 0x77777777 0x77777777 0x77777777
;
; [test]
; name: two dwords of four
; kernel_name: store
; arg_in: 0 buffer uint[4] repeat 0x77777777
; arg_in: 1 uint 0x5ffac
; arg_in: 2 buffer float[4] 1 2 3 4
; arg_out: 0 buffer uint[4] 0x3f800000 0x40000000 0x77777777 0x77777777
;
; [test]
; name: a format in the instruction
; kernel_name: typed
; arg_in: 0 buffer ushort[6] 0 0xffff 0x3333 0x8000 7 7
; arg_out: 0 buffer ushort[6] 0 0xffff 0x3333 0x8000 0xff00 0x8033
;
; [test]
; name: a status, and a pointer as a value
; kernel_name: status
; arg_in: 0 buffer int[4] 5 6 7 8
; arg_out: 0 buffer int[4] 8 0 6 8
;
; [test]
; name: a fat pointer keeps its range
; kernel_name: fat
; global_size: 4 0 0
; arg_in: 0 buffer float[6] 1 2 3 4 5 6
; arg_out: 0 buffer float[6] 1 2.5 3.5 4 5 6
; arg_out: 1 buffer float[4] 2 3 0 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @load(ptr addrspace(1) %out, ptr addrspace(1) %data, i32 %format, i32 %offset) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 16, i32 %format)
  %r = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.format.v4f32(ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  store <4 x float> %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @store(ptr addrspace(1) %data, i32 %format, ptr addrspace(1) %in) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 16, i32 %format)
  %x = load <4 x float>, ptr addrspace(1) %in
  call void @llvm.amdgcn.raw.ptr.buffer.store.format.v4f32(<4 x float> %x, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  ret void
}

define amdgpu_kernel void @unbound(ptr addrspace(1) %data, i32 %format) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 12, i32 %format)
  %bits = ptrtoint ptr addrspace(8) %buffer to i128
  %words = bitcast i128 %bits to <4 x i32>
  %scalar = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %words, i32 0, i32 0)
  %loaded = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 9, ptr addrspace(8) %buffer, i32 4, i32 0, i32 0)
  %old = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 9, ptr addrspace(8) %buffer, i32 8, i32 0, i32 0)
  %one = insertelement <3 x i32> poison, i32 %loaded, i32 0
  %two = insertelement <3 x i32> %one, i32 %old, i32 1
  %all = insertelement <3 x i32> %two, i32 %scalar, i32 2
  %rest = getelementptr i32, ptr addrspace(1) %data, i32 3
  store <3 x i32> %all, ptr addrspace(1) %rest, align 4
  ret void
}

; 12 is four shorts from 0 to 1, and 10 is four such bytes.
define amdgpu_kernel void @typed(ptr addrspace(1) %data) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 12, i32 u0x27fac)
  %x = call <4 x float> @llvm.amdgcn.raw.ptr.tbuffer.load.v4f32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 12, i32 0)
  call void @llvm.amdgcn.raw.ptr.tbuffer.store.v4f32(<4 x float> %x, ptr addrspace(8) %buffer, i32 8, i32 0, i32 10, i32 0)
  ret void
}

define amdgpu_kernel void @status(ptr addrspace(1) %data) {
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 16, i32 u0x27fac)
  %pair = call { i32, i32 } @llvm.amdgcn.raw.ptr.buffer.load.sl_i32i32s(ptr addrspace(8) %buffer, i32 12, i32 0, i32 0)
  %pointer = call ptr addrspace(3) @llvm.amdgcn.raw.ptr.buffer.load.p3(ptr addrspace(8) %buffer, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.p3(ptr addrspace(3) %pointer, ptr addrspace(8) %buffer, i32 8, i32 0, i32 0)
  store { i32, i32 } %pair, ptr addrspace(1) %data
  ret void
}

; The first step takes the offset below zero, and the second brings it back.
define amdgpu_kernel void @fat(ptr addrspace(1) %data, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %data, i16 0, i32 12, i32 u0x27fac)
  %start = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %before = getelementptr float, ptr addrspace(7) %start, i32 -1
  %index = add i32 %id, 2
  %at = getelementptr float, ptr addrspace(7) %before, i32 %index
  %x = load float, ptr addrspace(7) %at
  %more = fadd float %x, 0.5
  store float %more, ptr addrspace(7) %at
  %to = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %x, ptr addrspace(1) %to
  ret void
}
