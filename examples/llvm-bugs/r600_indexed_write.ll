; llc puts the indexed write of a register into the group that reads that register.
;
; /*!
; [config]
; name: an element at an index
;
; [test]
; arg_in: 1 buffer uint[1] 0
; arg_out: 0 buffer ulong[1] 1
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %index = load i32, ptr addrspace(1) %in
  %ints = insertelement <8 x i32> zeroinitializer, i32 1, i32 %index
  %longs = bitcast <8 x i32> %ints to <4 x i64>
  %first = extractelement <4 x i64> %longs, i32 0
  store i64 %first, ptr addrspace(1) %out
  ret void
}
