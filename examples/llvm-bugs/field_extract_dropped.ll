; An unsigned field at offset 0 is dropped if its operand has enough sign bits, as if it were a signed one.
;
; /*!
; [config]
; name: the low byte of a negative number
;
; [test]
; arg_in: 0 buffer int[1] -1
; arg_out: 0 buffer int[1] 255
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %x = load i32, ptr addrspace(1) %data
  %small = ashr i32 %x, 28
  %r = call i32 @llvm.amdgcn.ubfe.i32(i32 %small, i32 0, i32 8)
  store i32 %r, ptr addrspace(1) %data
  ret void
}

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)
