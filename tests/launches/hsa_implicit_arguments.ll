; Under HSA's triple, the implicit arguments have the layout of its code objects' version 5.
;
; /*!
; [config]
; [test]
; dimensions: 2
; global_size: 12 10 0
; local_size: 4 2 0
; global_offset: 7 9 0
; arg_out: 0 buffer int[4] 5 2 9 2
; !*/

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %item.x = call i32 @llvm.amdgcn.workitem.id.x()
  %item.y = call i32 @llvm.amdgcn.workitem.id.y()
  %group.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %group.y = call i32 @llvm.amdgcn.workgroup.id.y()
  call void @llvm.amdgcn.s.barrier()
  %sum = add i32 %item.x, %item.y
  %groups = add i32 %group.x, %group.y
  %all = add i32 %sum, %groups
  %is.last = icmp eq i32 %all, 10
  br i1 %is.last, label %last, label %done

last:
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %count.at = getelementptr i8, ptr addrspace(4) %implicit, i32 4
  %count = load i32, ptr addrspace(4) %count.at
  %local.at = getelementptr i8, ptr addrspace(4) %implicit, i32 14
  %local.raw = load i16, ptr addrspace(4) %local.at
  %local = zext i16 %local.raw to i32
  %offset.at = getelementptr i8, ptr addrspace(4) %implicit, i32 48
  %offset.raw = load i64, ptr addrspace(4) %offset.at
  %offset = trunc i64 %offset.raw to i32
  %dimensions.at = getelementptr i8, ptr addrspace(4) %implicit, i32 64
  %dimensions.raw = load i16, ptr addrspace(4) %dimensions.at
  %dimensions = zext i16 %dimensions.raw to i32
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %count, ptr addrspace(1) %out.0
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %local, ptr addrspace(1) %out.1
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %offset, ptr addrspace(1) %out.2
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %dimensions, ptr addrspace(1) %out.3
  br label %done

done:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workitem.id.y()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workgroup.id.y()
declare void @llvm.amdgcn.s.barrier()
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
