; A 64-bit remainder branches on the size of its operands. llc fetches %x after the clause that sets
; the mask for that branch, so the lanes that skip the branch get no value.
;
; /*!
; [config]
; name: an argument beside a remainder
;
; [test]
; arg_in: 1 buffer uint[1] 0
; arg_in: 2 char 14
; arg_out: 0 buffer uint[2] 14 0
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i8 %x) {
  %word = load i32, ptr addrspace(1) %in
  %narrow = trunc i32 %word to i20
  %wide = sext i20 %narrow to i64
  %zero = icmp eq i64 %wide, 0
  %divisor = select i1 %zero, i64 1, i64 %wide
  %rest = srem i64 1, %divisor
  store i64 %rest, ptr addrspace(1) %out
  %result = sext i8 %x to i32
  store i32 %result, ptr addrspace(1) %out
  ret void
}
