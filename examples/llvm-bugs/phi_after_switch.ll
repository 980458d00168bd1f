; After structurizing, llc takes %second only for keys above 2. A key below 1 gets the value of case 1.
;
; /*!
; [config]
; name: a switch's default
;
; [test]
; arg_in: 1 buffer uint[3] 0 10 20
; arg_out: 0 buffer uint[1] 20
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %first.at = getelementptr i32, ptr addrspace(1) %in, i32 1
  %first = load i32, ptr addrspace(1) %first.at
  %second.at = getelementptr i32, ptr addrspace(1) %in, i32 2
  %second = load i32, ptr addrspace(1) %second.at
  br i1 true, label %choose, label %again

again:
  br i1 false, label %done, label %choose

choose:
  %key = load i32, ptr addrspace(1) %in
  switch i32 %key, label %default [ i32 1, label %done
                                    i32 2, label %again ]

default:
  br label %done

done:
  %result = phi i32 [ %first, %again ], [ %key, %choose ], [ %second, %default ]
  store i32 %result, ptr addrspace(1) %out
  ret void
}
