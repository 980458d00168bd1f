; The caller puts an `inreg` argument in s0, and the function looks for it in another register.
;
; /*!
; [config]
; name: an argument in a scalar register
;
; [test]
; arg_in: 1 int 41
; arg_out: 0 buffer int[1] 42
; !*/

target triple = "amdgcn-mesa-mesa3d"

define i32 @next(i32 inreg %n) {
  %r = add i32 %n, 1
  ret i32 %r
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %r = call i32 @next(i32 inreg %n)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
