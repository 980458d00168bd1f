; Each work-item multiplies one element by 8. docs/one-kernel.md follows this kernel through the compiler.
define amdgpu_kernel void @scale(ptr addrspace(1) %data) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %data, i32 %i
  %x = load i32, ptr addrspace(1) %at
  %y = mul i32 %x, 8
  store i32 %y, ptr addrspace(1) %at
  ret void
}
