; Lanes that are no whole bytes lie side by side in memory, the first in the lowest bits.
; The buffer starts as the 5-bit lanes 31, 30 ... 24. The mask has lanes 0, 2, 3 and 6.

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %packed, i8 %bits) {
  %mask = bitcast i8 %bits to <8 x i1>
  %old = call <8 x i5> @llvm.masked.load.v8i5.p1(ptr addrspace(1) %packed, i32 4, <8 x i1> %mask, <8 x i5> zeroinitializer)
  %wide = zext <8 x i5> %old to <8 x i32>
  store <8 x i32> %wide, ptr addrspace(1) %out, align 4
  call void @llvm.masked.store.v8i5.p1(<8 x i5> <i5 1, i5 2, i5 3, i5 4, i5 5, i5 6, i5 7, i5 8>, ptr addrspace(1) %packed, i32 4, <8 x i1> %mask)
  ret void
}

declare <8 x i5> @llvm.masked.load.v8i5.p1(ptr addrspace(1), i32, <8 x i1>, <8 x i5>)
declare void @llvm.masked.store.v8i5.p1(<8 x i5>, ptr addrspace(1), i32, <8 x i1>)
