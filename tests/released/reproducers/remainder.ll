; The first wrong rewrite is example.wrong-remainder.
; argument 0[0]: the IR gives 19 (0x13), this stage 4294966685 (0xfffffd9d)
; rewrite 4, for examples/rules/remainder.ll:5:3, rests on: x % y = |x| - |x| / |y| * |y|, with the sign of x
; before: t10: i32 = signed-remainder t20, t29
; after:  t45: i32 = absolute t20
;         t46: i32 = absolute t29
;         t47: i32 = unsigned-remainder t45, t46
;         t48: i32 = multiply t47, t46
;         t49: i32 = subtract t45, t48
;         t51: i32 = shift-right-arithmetic t20, i32 31
;         t52: i32 = xor t49, t51
;         t53: i32 = subtract t52, t51
; inputs: t20 = 54 (0x36), t29 = -35 (0xffffffdd)
; value:  19 (0x13) before, -611 (0xfffffd9d) after, in work-item (0, 0, 0) of group (0, 0, 0)
;
; /*!
; [config]
; name: reproducer
;
; [test]
; name: remainder
; kernel_name: remainder
; dimensions: 1
; global_size: 1 1 1
; local_size: 1 1 1
; arg_in: 0 buffer uint[1] 0
; arg_in: 1 uint[1] 54
; arg_in: 2 uint[1] 0xffffffdd
; arg_out: 0 buffer uint[1] 19
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @remainder(ptr addrspace(1) %out, i32 %x, i32 %y) {
v0:
  %r = srem i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}
