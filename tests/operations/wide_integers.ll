; Division and shifts beyond 64 bits, against Python's integers.
;
; /*!
; [config]
;
; [test]
; kernel_name: udiv
; global_size: 7 0 0
; arg_in: 1 buffer ulong2[7] 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0 \
;   0x8000000000000000 0xffffffffffffffff 0x7fffffffffffffff 5 0x1000000000 7 0 0xfffffffffffffff9 \
;   0xffffffffffffffff
; arg_in: 2 buffer ulong2[7] 1 0 0xfffffffffffffffe 0xffffffffffffffff 3 0 0 0xffffffffffffffff 1 1 0 \
;   0x8000000000000000 2 0
; arg_out: 0 buffer ulong2[7] 0xffffffffffffffff 0xffffffffffffffff 1 0 0xaaaaaaaaaaaaaaaa 0x2aaaaaaaaaaaaaaa 0 \
;   0 0xfffffffff 0 0 0 0xfffffffffffffffc 0x7fffffffffffffff
;
; [test]
; kernel_name: urem
; global_size: 7 0 0
; arg_in: 1 buffer ulong2[7] 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0 \
;   0x8000000000000000 0xffffffffffffffff 0x7fffffffffffffff 5 0x1000000000 7 0 0xfffffffffffffff9 \
;   0xffffffffffffffff
; arg_in: 2 buffer ulong2[7] 1 0 0xfffffffffffffffe 0xffffffffffffffff 3 0 0 0xffffffffffffffff 1 1 0 \
;   0x8000000000000000 2 0
; arg_out: 0 buffer ulong2[7] 0 0 1 0 2 0 0xffffffffffffffff 0x7fffffffffffffff 0xfffffff000000006 0 7 0 1 0
;
; [test]
; kernel_name: sdiv
; global_size: 7 0 0
; arg_in: 1 buffer ulong2[7] 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0 \
;   0x8000000000000000 0xffffffffffffffff 0x7fffffffffffffff 5 0x1000000000 7 0 0xfffffffffffffff9 \
;   0xffffffffffffffff
; arg_in: 2 buffer ulong2[7] 1 0 0xfffffffffffffffe 0xffffffffffffffff 3 0 0 0xffffffffffffffff 1 1 0 \
;   0x8000000000000000 2 0
; arg_out: 0 buffer ulong2[7] 0xffffffffffffffff 0xffffffffffffffff 0 0 0x5555555555555556 0xd555555555555555 \
;   0x8000000000000001 0xffffffffffffffff 0xfffffffff 0 0 0 0xfffffffffffffffd 0xffffffffffffffff
;
; [test]
; kernel_name: srem
; global_size: 7 0 0
; arg_in: 1 buffer ulong2[7] 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0 \
;   0x8000000000000000 0xffffffffffffffff 0x7fffffffffffffff 5 0x1000000000 7 0 0xfffffffffffffff9 \
;   0xffffffffffffffff
; arg_in: 2 buffer ulong2[7] 1 0 0xfffffffffffffffe 0xffffffffffffffff 3 0 0 0xffffffffffffffff 1 1 0 \
;   0x8000000000000000 2 0
; arg_out: 0 buffer ulong2[7] 0 0 0xffffffffffffffff 0xffffffffffffffff 0xfffffffffffffffe 0xffffffffffffffff \
;   0xffffffffffffffff 0 0xfffffff000000006 0 7 0 0xffffffffffffffff 0xffffffffffffffff
;
; [test]
; kernel_name: udiv_by_constant
; global_size: 3 0 0
; arg_in: 1 buffer ulong4[3] 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 9 0 0 0 \
;   0 0x245689c107950240 0x73c86d67c5faa71c 0x172ebad6ddc
; arg_out: 0 buffer ulong4[3] 0x9999999999999999 0x9999999999999999 0x9999999999999999 0x1999999999999999 0 0 0 \
;   0 0 0x9d3bda934d8ee6a0 0x3ec73e23fa32aa4f 0x25179157c9
;
; [test]
; kernel_name: shl
; global_size: 5 0 0
; arg_in: 1 buffer ulong4[5] 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e \
;   0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 \
;   0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 0xeeb3fe0042309f33 \
;   0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 \
;   0xffffca645d46735e
; arg_in: 2 buffer uint[5] 0 1 32 100 255
; arg_out: 0 buffer ulong4[5] 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e \
;   0xd232da0938723bce 0xdd67fc0084613e67 0xc52f36b99c974a31 0xffff94c8ba8ce6bd 0x9c391de700000000 \
;   0x42309f33e9196d04 0xce4ba518eeb3fe00 0x5d46735ee2979b5c 0 0xc391de7000000000 0x2309f33e9196d049 \
;   0xe4ba518eeb3fe004 0 0 0 0x8000000000000000
;
; [test]
; kernel_name: lshr
; global_size: 5 0 0
; arg_in: 1 buffer ulong4[5] 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e \
;   0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 \
;   0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 0xeeb3fe0042309f33 \
;   0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 \
;   0xffffca645d46735e
; arg_in: 2 buffer uint[5] 0 1 32 100 255
; arg_out: 0 buffer ulong4[5] 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e \
;   0xf48cb6824e1c8ef3 0x7759ff0021184f99 0x714bcdae6725d28c 0x7fffe5322ea339af 0x42309f33e9196d04 \
;   0xce4ba518eeb3fe00 0x5d46735ee2979b5c 0xffffca64 0xcce4ba518eeb3fe0 0x45d46735ee2979b5 0xffffca6 0 1 0 0 0
;
; [test]
; kernel_name: ashr
; global_size: 5 0 0
; arg_in: 1 buffer ulong4[5] 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e \
;   0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 \
;   0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 0xeeb3fe0042309f33 \
;   0xe2979b5cce4ba518 0xffffca645d46735e 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 \
;   0xffffca645d46735e
; arg_in: 2 buffer uint[5] 0 1 32 100 255
; arg_out: 0 buffer ulong4[5] 0xe9196d049c391de7 0xeeb3fe0042309f33 0xe2979b5cce4ba518 0xffffca645d46735e \
;   0xf48cb6824e1c8ef3 0x7759ff0021184f99 0x714bcdae6725d28c 0xffffe5322ea339af 0x42309f33e9196d04 \
;   0xce4ba518eeb3fe00 0x5d46735ee2979b5c 0xffffffffffffca64 0xcce4ba518eeb3fe0 0x45d46735ee2979b5 \
;   0xfffffffffffffca6 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff \
;   0xffffffffffffffff
; !*/

define amdgpu_kernel void @udiv(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i128, ptr addrspace(1) %xs, i32 %i
  %x = load i128, ptr addrspace(1) %x.at
  %y.at = getelementptr i128, ptr addrspace(1) %ys, i32 %i
  %y = load i128, ptr addrspace(1) %y.at
  %r = udiv i128 %x, %y
  %r.at = getelementptr i128, ptr addrspace(1) %out, i32 %i
  store i128 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @urem(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i128, ptr addrspace(1) %xs, i32 %i
  %x = load i128, ptr addrspace(1) %x.at
  %y.at = getelementptr i128, ptr addrspace(1) %ys, i32 %i
  %y = load i128, ptr addrspace(1) %y.at
  %r = urem i128 %x, %y
  %r.at = getelementptr i128, ptr addrspace(1) %out, i32 %i
  store i128 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @sdiv(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i128, ptr addrspace(1) %xs, i32 %i
  %x = load i128, ptr addrspace(1) %x.at
  %y.at = getelementptr i128, ptr addrspace(1) %ys, i32 %i
  %y = load i128, ptr addrspace(1) %y.at
  %r = sdiv i128 %x, %y
  %r.at = getelementptr i128, ptr addrspace(1) %out, i32 %i
  store i128 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @srem(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i128, ptr addrspace(1) %xs, i32 %i
  %x = load i128, ptr addrspace(1) %x.at
  %y.at = getelementptr i128, ptr addrspace(1) %ys, i32 %i
  %y = load i128, ptr addrspace(1) %y.at
  %r = srem i128 %x, %y
  %r.at = getelementptr i128, ptr addrspace(1) %out, i32 %i
  store i128 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @udiv_by_constant(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i256, ptr addrspace(1) %xs, i32 %i
  %x = load i256, ptr addrspace(1) %x.at
  %r = udiv i256 %x, 10
  %r.at = getelementptr i256, ptr addrspace(1) %out, i32 %i
  store i256 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @shl(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i256, ptr addrspace(1) %xs, i32 %i
  %x = load i256, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %n = zext i32 %y to i256
  %r = shl i256 %x, %n
  %r.at = getelementptr i256, ptr addrspace(1) %out, i32 %i
  store i256 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @lshr(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i256, ptr addrspace(1) %xs, i32 %i
  %x = load i256, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %n = zext i32 %y to i256
  %r = lshr i256 %x, %n
  %r.at = getelementptr i256, ptr addrspace(1) %out, i32 %i
  store i256 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @ashr(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i256, ptr addrspace(1) %xs, i32 %i
  %x = load i256, ptr addrspace(1) %x.at
  %y.at = getelementptr i32, ptr addrspace(1) %ys, i32 %i
  %y = load i32, ptr addrspace(1) %y.at
  %n = zext i32 %y to i256
  %r = ashr i256 %x, %n
  %r.at = getelementptr i256, ptr addrspace(1) %out, i32 %i
  store i256 %r, ptr addrspace(1) %r.at
  ret void
}
