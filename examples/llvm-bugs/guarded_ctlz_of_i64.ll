; llc folds the select into a 32-bit count, and then cannot select the 64-bit store of it.
;
; /*!
; [config]
; name: leading zeros of an i64
;
; [test]
; arg_in: 1 buffer ulong[1] 1
; arg_out: 0 buffer ulong[1] 63
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i64, ptr addrspace(1) %in
  %zero = icmp eq i64 %x, 0
  %count = call i64 @llvm.ctlz.i64(i64 %x, i1 true)
  %result = select i1 %zero, i64 -1, i64 %count
  store i64 %result, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.ctlz.i64(i64, i1)
