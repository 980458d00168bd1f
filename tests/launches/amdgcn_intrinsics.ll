; The last work-item reads the launch through amdgcn's intrinsics, which suit both targets.
;
; /*!
; [config]
; [test]
; dimensions: 2
; global_size: 12 10 0
; local_size: 4 2 0
; global_offset: 7 9 0
; arg_out: 0 buffer int[7] 3 4 2 0x20004 12 2 9
; !*/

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
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %implicit = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %local.at = getelementptr i8, ptr addrspace(4) %packet, i32 6
  %local.raw = load i16, ptr addrspace(4) %local.at
  %local = zext i16 %local.raw to i32
  %both.at = getelementptr i8, ptr addrspace(4) %packet, i32 4
  %both = load i32, ptr addrspace(4) %both.at
  %global.at = getelementptr i8, ptr addrspace(4) %packet, i32 12
  %global = load i32, ptr addrspace(4) %global.at
  %dimensions.at = getelementptr i8, ptr addrspace(4) %implicit, i32 0
  %dimensions = load i32, ptr addrspace(4) %dimensions.at
  %offset.at = getelementptr i8, ptr addrspace(4) %implicit, i32 8
  %offset = load i32, ptr addrspace(4) %offset.at
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %item.x, ptr addrspace(1) %out.0
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %group.y, ptr addrspace(1) %out.1
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %local, ptr addrspace(1) %out.2
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %both, ptr addrspace(1) %out.3
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %global, ptr addrspace(1) %out.4
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %dimensions, ptr addrspace(1) %out.5
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %offset, ptr addrspace(1) %out.6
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
declare ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
