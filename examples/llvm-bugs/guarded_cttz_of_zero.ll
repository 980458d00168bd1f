; The guard of a 64-bit count becomes a minimum with 64. But for 0 the upper half's count is -1 + 32, which is less.
;
; /*!
; [config]
; name: trailing zeros of 0
;
; [test]
; arg_in: 0 buffer ulong[1] 0
; arg_out: 0 buffer ulong[1] 64
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %x = load volatile i64, ptr addrspace(1) %data
  %zeros = call i64 @llvm.cttz.i64(i64 %x, i1 true)
  %some = icmp ne i64 %x, 0
  %r = select i1 %some, i64 %zeros, i64 64
  store i64 %r, ptr addrspace(1) %data
  ret void
}

declare i64 @llvm.cttz.i64(i64, i1)
