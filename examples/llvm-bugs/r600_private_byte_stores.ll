; llc changes each byte in the dword as it was before any of the stores, so only one of them lasts.
;
; /*!
; [config]
; name: bytes of a private array
;
; [test]
; arg_in: 1 buffer uint[1] 0xffffffff
; arg_out: 0 buffer uint[1] 0xff
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %array = alloca [8 x i32], align 16, addrspace(5)
  %x = load i32, ptr addrspace(1) %in
  store volatile i32 %x, ptr addrspace(5) %array
  %second = getelementptr i8, ptr addrspace(5) %array, i32 1
  call void @llvm.memset.p5.i32(ptr addrspace(5) %second, i8 0, i32 11, i1 false)
  %result = load volatile i32, ptr addrspace(5) %array
  store i32 %result, ptr addrspace(1) %out
  ret void
}

declare void @llvm.memset.p5.i32(ptr addrspace(5), i8, i32, i1)
