; A count of leading zeros that gives -1 for 0 becomes the 32-bit instruction, which counts 24 too many for a byte.
;
; /*!
; [config]
; name: leading zeros of a byte
;
; [test]
; arg_in: 0 buffer uchar[1] 16
; arg_out: 0 buffer uchar[1] 3
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %x = load volatile i8, ptr addrspace(1) %data
  %zeros = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
  %none = icmp eq i8 %x, 0
  %r = select i1 %none, i8 -1, i8 %zeros
  store i8 %r, ptr addrspace(1) %data
  ret void
}

declare i8 @llvm.ctlz.i8(i8, i1)
