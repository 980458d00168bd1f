; Arithmetic on bfloat, at ties and at the end of its range. Each expected value is the nearest one
; to the exact fraction.
;
; /*!
; [config]
; name: bfloat
;
; [test]
; global_size: 6 1 1
; local_size: 6 1 1
; arg_out: 0 buffer ushort[36] \
;   0x3f80 0x3b80 0x4380 0x4380 0x3f80 0xbf40 \
;   0x3f82 0x3b81 0x4381 0x4382 0x3f82 0xbf42 \
;   0xbed8 0xc109 0xbf94 0x4b81 0x3f81 0x4017 \
;   0x7f80 0x7f80 0x3fff 0xcb80 0xbf81 0xff3f \
;   0xbf80 0xc0c0 0xbf2b 0x4f00 0x7f80 0xbfc0 \
;   0x4700 0x462b 0x372b 0xcf00 0x4049 0xbe80
; arg_in: 1 buffer ushort[6] 0x3f80 0x3f81 0xc049 0x7f7f 0x4000 0x3eab
; arg_in: 2 buffer ushort[6] 0x3b80 0x3b80 0x402e 0x7f00 0xc040 0x4700
; arg_in: 3 buffer int[6] 257 259 16842753 -16842752 2147483647 -2147483648
; arg_in: 4 buffer uint[6] 0x3f808000 0x3f818000 0x3f808001 0xbf817fff 0x7f7fffff 0x40490fdb
; !*/

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys, ptr addrspace(1) %ns, ptr addrspace(1) %fs) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr bfloat, ptr addrspace(1) %xs, i32 %id
  %x = load bfloat, ptr addrspace(1) %x.at
  %y.at = getelementptr bfloat, ptr addrspace(1) %ys, i32 %id
  %y = load bfloat, ptr addrspace(1) %y.at
  %n.at = getelementptr i32, ptr addrspace(1) %ns, i32 %id
  %n = load i32, ptr addrspace(1) %n.at
  %f.at = getelementptr float, ptr addrspace(1) %fs, i32 %id
  %f = load float, ptr addrspace(1) %f.at
  %sum = fadd bfloat %x, %y
  %sum.at = getelementptr [6 x bfloat], ptr addrspace(1) %out, i32 %id, i32 0
  store bfloat %sum, ptr addrspace(1) %sum.at
  %product = fmul bfloat %x, %y
  %product.at = getelementptr [6 x bfloat], ptr addrspace(1) %out, i32 %id, i32 1
  store bfloat %product, ptr addrspace(1) %product.at
  %quotient = fdiv bfloat %x, %y
  %quotient.at = getelementptr [6 x bfloat], ptr addrspace(1) %out, i32 %id, i32 2
  store bfloat %quotient, ptr addrspace(1) %quotient.at
  %converted = sitofp i32 %n to bfloat
  %converted.at = getelementptr [6 x bfloat], ptr addrspace(1) %out, i32 %id, i32 3
  store bfloat %converted, ptr addrspace(1) %converted.at
  %rounded = fptrunc float %f to bfloat
  %rounded.at = getelementptr [6 x bfloat], ptr addrspace(1) %out, i32 %id, i32 4
  store bfloat %rounded, ptr addrspace(1) %rounded.at
  %scaled = fmul bfloat %x, -0.75
  %scaled.at = getelementptr [6 x bfloat], ptr addrspace(1) %out, i32 %id, i32 5
  store bfloat %scaled, ptr addrspace(1) %scaled.at
  ret void
}
