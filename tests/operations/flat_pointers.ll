; Flat pointers into global, local and private memory, on GPUs that have no flat instructions.
;
; /*!
; [config]
;
; [test]
; kernel_name: one_space
; global_size: 4 0 0
; arg_in: 1 buffer uint[4] 0 1 2 3
; arg_out: 0 buffer uint[4] 5 5 7 7
;
; [test]
; kernel_name: any_space
; global_size: 6 0 0
; arg_in: 1 buffer uint[6] 0 1 2 2 1 0
; arg_out: 0 buffer uint[6] 110 120 102 102 120 110
;
; [test]
; kernel_name: null_stays_null
; global_size: 2 0 0
; arg_in: 1 buffer uint[2] 0 1
; arg_out: 0 buffer uint[2] 0 1
; !*/

@shared = addrspace(3) global [8 x i32] undef, align 16

define amdgpu_kernel void @one_space(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %array = alloca [4 x i32], align 16
  store <4 x i32> <i32 5, i32 6, i32 7, i32 8>, ptr %array
  %element = getelementptr i32, ptr %array, i32 %x
  %bytes = addrspacecast ptr %element to ptr addrspace(5)
  %even = call ptr addrspace(5) @llvm.ptrmask.p5.i32(ptr addrspace(5) %bytes, i32 -8)
  %r = load i32, ptr addrspace(5) %even
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @any_space(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %own = alloca i32, addrspace(5)
  %table = alloca [3 x ptr], addrspace(5)
  %slot = getelementptr i32, ptr addrspace(3) @shared, i32 %i
  store i32 10, ptr addrspace(5) %own
  store i32 20, ptr addrspace(3) %slot
  %private = addrspacecast ptr addrspace(5) %own to ptr
  %local = addrspacecast ptr addrspace(3) %slot to ptr
  %global = addrspacecast ptr addrspace(1) %x.at to ptr
  %first = insertvalue [3 x ptr] poison, ptr %private, 0
  %second = insertvalue [3 x ptr] %first, ptr %local, 1
  %all = insertvalue [3 x ptr] %second, ptr %global, 2
  store [3 x ptr] %all, ptr addrspace(5) %table
  %entry = getelementptr ptr, ptr addrspace(5) %table, i32 %x
  %pointer = load ptr, ptr addrspace(5) %entry
  %old = atomicrmw add ptr %pointer, i32 100 monotonic
  %r = load i32, ptr %pointer
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}

define amdgpu_kernel void @null_stays_null(ptr addrspace(1) %out, ptr addrspace(1) %xs) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr i32, ptr addrspace(1) %xs, i32 %i
  %x = load i32, ptr addrspace(1) %x.at
  %start = addrspacecast ptr addrspace(3) @shared to ptr
  %wanted = trunc i32 %x to i1
  %flat = select i1 %wanted, ptr null, ptr %start
  %local = addrspacecast ptr %flat to ptr addrspace(3)
  %back = addrspacecast ptr addrspace(3) %local to ptr
  %is.null = icmp eq ptr %back, null
  %r = zext i1 %is.null to i32
  %r.at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %r.at
  ret void
}
