; The value that RareRules.java gets wrong matters only behind branches that no sampling takes.

define amdgpu_kernel void @one-value(ptr addrspace(1) %out, i32 %x, i32 %key, i32 %other) {
entry:
  %mixed = add i32 %key, %x
  %opens = icmp eq i32 %mixed, 271828182
  br i1 %opens, label %count, label %end
count:
  %r = call i32 @llvm.ctpop.i32(i32 %x)
  %twisted = xor i32 %other, %key
  %skips = icmp ne i32 %twisted, 314159265
  br i1 %skips, label %end, label %keep
keep:
  store i32 %r, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

declare i32 @llvm.ctpop.i32(i32)
