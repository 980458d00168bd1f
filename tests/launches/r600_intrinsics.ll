; The last work-item reads the launch through R600's intrinsics, which suit both targets.
;
; /*!
; [config]
; [test]
; dimensions: 2
; global_size: 12 10 0
; local_size: 4 2 0
; global_offset: 7 9 0
; arg_out: 0 buffer int[7] 3 4 2 12 5 2 9
; !*/

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %item.x = call i32 @llvm.r600.read.tidig.x()
  %item.y = call i32 @llvm.r600.read.tidig.y()
  %group.x = call i32 @llvm.r600.read.tgid.x()
  %group.y = call i32 @llvm.r600.read.tgid.y()
  call void @llvm.r600.group.barrier()
  %sum = add i32 %item.x, %item.y
  %groups = add i32 %group.x, %group.y
  %all = add i32 %sum, %groups
  %is.last = icmp eq i32 %all, 10
  br i1 %is.last, label %last, label %done

last:
  %local = call i32 @llvm.r600.read.local.size.y()
  %global = call i32 @llvm.r600.read.global.size.x()
  %count = call i32 @llvm.r600.read.ngroups.y()
  %implicit = call ptr addrspace(7) @llvm.r600.implicitarg.ptr()
  %dimensions.at = getelementptr i8, ptr addrspace(7) %implicit, i32 0
  %dimensions = load i32, ptr addrspace(7) %dimensions.at
  %offset.at = getelementptr i8, ptr addrspace(7) %implicit, i32 8
  %offset = load i32, ptr addrspace(7) %offset.at
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %item.x, ptr addrspace(1) %out.0
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %group.y, ptr addrspace(1) %out.1
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %local, ptr addrspace(1) %out.2
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %global, ptr addrspace(1) %out.3
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %count, ptr addrspace(1) %out.4
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %dimensions, ptr addrspace(1) %out.5
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %offset, ptr addrspace(1) %out.6
  br label %done

done:
  ret void
}

declare i32 @llvm.r600.read.tidig.x()
declare i32 @llvm.r600.read.tidig.y()
declare i32 @llvm.r600.read.tgid.x()
declare i32 @llvm.r600.read.tgid.y()
declare void @llvm.r600.group.barrier()
declare i32 @llvm.r600.read.local.size.y()
declare i32 @llvm.r600.read.global.size.x()
declare i32 @llvm.r600.read.ngroups.y()
declare ptr addrspace(7) @llvm.r600.implicitarg.ptr()
