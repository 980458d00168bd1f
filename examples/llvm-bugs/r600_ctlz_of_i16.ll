; llc folds the select into a 32-bit FFBH_UINT, which also counts the 16 zeros above an i16.
;
; /*!
; [config]
; name: leading zeros of an i16
;
; [test]
; arg_in: 1 buffer ushort[1] 0x8000
; arg_out: 0 buffer ushort[1] 0
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i16, ptr addrspace(1) %in
  %zero = icmp eq i16 %x, 0
  %count = call i16 @llvm.ctlz.i16(i16 %x, i1 true)
  %result = select i1 %zero, i16 -1, i16 %count
  store i16 %result, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.ctlz.i16(i16, i1)
