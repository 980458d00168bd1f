; The upper half of a count is 0, so that of its complement is all ones. llc folds `y | -1` there to y.
;
; /*!
; [config]
; name: or with the complement of a count
;
; [test]
; arg_in: 0 buffer ulong[2] 7 0
; arg_out: 0 buffer ulong[2] 0xfffffffffffffffc 0
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %second = getelementptr i64, ptr addrspace(1) %data, i32 1
  %x = load volatile i64, ptr addrspace(1) %data
  %y = load volatile i64, ptr addrspace(1) %second
  %count = call i64 @llvm.ctpop.i64(i64 %x)
  %complement = xor i64 %count, -1
  %r = or i64 %complement, %y
  store i64 %r, ptr addrspace(1) %data
  ret void
}
