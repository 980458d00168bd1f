; llc divides small numbers as floats and cuts the quotient to their width, though -128 / -1 needs a bit more.
; R600 has the same fault in its own copy of this lowering.
;
; /*!
; [config]
; name: the least byte over -1
;
; [test]
; arg_in: 1 buffer char[2] -128 -1
; arg_out: 0 buffer int[1] 128
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr i8, ptr addrspace(1) %in, i32 1
  %x = load i8, ptr addrspace(1) %in
  %y = load i8, ptr addrspace(1) %second
  %n = sext i8 %x to i32
  %d = sext i8 %y to i32
  %q = sdiv i32 %n, %d
  store i32 %q, ptr addrspace(1) %out
  ret void
}
