; A narrow argument that is marked zeroext is extended with its sign.
;
; /*!
; [config]
; name: a byte with its top bit set
;
; [test]
; arg_in: 0 buffer uint[1] 0
; arg_in: 1 uchar 200
; arg_out: 0 buffer uint[1] 201
; !*/

target triple = "r600"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i8 zeroext %byte) {
  %wide = zext i8 %byte to i32
  %r = add i32 %wide, 1
  store i32 %r, ptr addrspace(1) %out
  ret void
}
