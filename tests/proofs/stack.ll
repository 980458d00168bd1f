; An array that is too large for registers, with indices that differ between work-items.

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %array = alloca [100 x i32], align 4, addrspace(5)
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %item
  %x = load i32, ptr addrspace(1) %own
  %other = lshr i32 %x, 8
  %i = and i32 %x, 63
  %j = and i32 %other, 63
  %first = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %i
  %second = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %j
  store i32 %x, ptr addrspace(5) %first
  store i32 %item, ptr addrspace(5) %second
  %y = load i32, ptr addrspace(5) %first
  store i32 %y, ptr addrspace(1) %own
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
