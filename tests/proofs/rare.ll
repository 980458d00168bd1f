; Each function is named after the rule of RareRules.java that is wrong for it.

define i32 @one-value(i32 %x) {
  %r = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %r
}

define amdgpu_kernel void @one-relation(ptr addrspace(1) %out, i64 %x, i64 %y) {
  %r = call i64 @llvm.umin.i64(i64 %x, i64 %y)
  store i64 %r, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.ctpop.i32(i32)
declare i64 @llvm.umin.i64(i64, i64)
