; A vector of three is read as one of four, whose last element lies past the end of the buffer.
;
; /*!
; [config]
; [test]
; name: dwords
; kernel_name: dwords
; arg_out: 0 buffer int[1] 321
; arg_in: 1 buffer int[3] 1 20 300
;
; [test]
; name: bytes
; kernel_name: bytes
; arg_out: 0 buffer uchar[1] 123
; arg_in: 1 buffer uchar[3] 3 20 100
; !*/

define amdgpu_kernel void @dwords(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <3 x i32>, ptr addrspace(1) %in, align 16
  %r = call i32 @llvm.vector.reduce.add.v3i32(<3 x i32> %v)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @bytes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <3 x i8>, ptr addrspace(1) %in, align 4
  %r = call i8 @llvm.vector.reduce.add.v3i8(<3 x i8> %v)
  store i8 %r, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.vector.reduce.add.v3i32(<3 x i32>)
declare i8 @llvm.vector.reduce.add.v3i8(<3 x i8>)
