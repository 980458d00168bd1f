; The code reads a table through the fetch buffer that holds .text, but llc puts one that is all
; zeros in .bss.
;
; /*!
; [config]
; name: a table of zeros
;
; [test]
; arg_in: 1 uint 2
; arg_out: 0 buffer uint[1] 5
; !*/

target triple = "r600"

@table = internal addrspace(4) global [4 x i32] zeroinitializer

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %index) {
  %place = getelementptr i32, ptr addrspace(4) @table, i32 %index
  %x = load i32, ptr addrspace(4) %place
  %r = add i32 %x, 5
  store i32 %r, ptr addrspace(1) %out
  ret void
}
