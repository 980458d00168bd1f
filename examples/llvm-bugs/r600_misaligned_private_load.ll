; llc shifts each dword of a misaligned private load down, and drops the bytes of the next dword.
;
; /*!
; [config]
; name: eight bytes from offset 1
;
; [test]
; arg_in: 1 buffer uint[4] 0x03020100 0x07060504 0x0b0a0908 0x0f0e0d0c
; arg_out: 0 buffer ulong[1] 0x0807060504030201
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %array = alloca [16 x i32], align 16, addrspace(5)
  %words = load <4 x i32>, ptr addrspace(1) %in
  store <4 x i32> %words, ptr addrspace(5) %array
  %second = getelementptr i8, ptr addrspace(5) %array, i32 1
  %result = load i64, ptr addrspace(5) %second, align 1
  store i64 %result, ptr addrspace(1) %out
  ret void
}
