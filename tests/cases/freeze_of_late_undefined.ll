; A frozen value is the same for all its users, even if it is found undefined only once vectors
; and wide integers are in parts. Each kernel gives 0: the difference of two such uses.
;
; /*!
; [config]
; name: freeze of a part that is undefined
;
; [test]
; kernel_name: half_of_integer
; arg_in: 1 int 77
; arg_out: 0 buffer int[1] 0
;
; [test]
; kernel_name: element_round_a_loop
; arg_in: 1 int 7
; arg_out: 0 buffer int[1] 0
;
; [test]
; kernel_name: element_of_choice
; arg_in: 1 int 77
; arg_out: 0 buffer int[1] 0
; !*/

define amdgpu_kernel void @half_of_integer(ptr addrspace(1) %out, i32 %x) {
  %vector = insertelement <2 x i32> poison, i32 %x, i32 0
  %whole = bitcast <2 x i32> %vector to i64
  %frozen = freeze i64 %whole
  %shifted = lshr i64 %frozen, 32
  %high = trunc i64 %shifted to i32
  call void @use_twice(ptr addrspace(1) %out, i32 %high, i32 %x)
  ret void
}

define amdgpu_kernel void @element_round_a_loop(ptr addrspace(1) %out, i32 %x) {
entry:
  %first = insertelement <2 x i32> poison, i32 %x, i32 0
  br label %loop
loop:
  %vector = phi <2 x i32> [ %first, %entry ], [ %next, %loop ]
  %count = extractelement <2 x i32> %vector, i32 0
  %more = add i32 %count, 1
  %next = insertelement <2 x i32> %vector, i32 %more, i32 0
  %again = icmp ult i32 %more, 20
  br i1 %again, label %loop, label %done
done:
  %frozen = freeze <2 x i32> %next
  %second = extractelement <2 x i32> %frozen, i32 1
  %last = extractelement <2 x i32> %frozen, i32 0
  call void @use_twice(ptr addrspace(1) %out, i32 %second, i32 %last)
  ret void
}

define amdgpu_kernel void @element_of_choice(ptr addrspace(1) %out, i32 %x) {
  %one = insertelement <2 x i32> poison, i32 %x, i32 0
  %small = icmp ult i32 %x, 10
  %chosen = select i1 %small, <2 x i32> <i32 4, i32 poison>, <2 x i32> %one
  %frozen = freeze <2 x i32> %chosen
  %second = extractelement <2 x i32> %frozen, i32 1
  %first = extractelement <2 x i32> %frozen, i32 0
  call void @use_twice(ptr addrspace(1) %out, i32 %second, i32 %first)
  ret void
}

define void @use_twice(ptr addrspace(1) %out, i32 %frozen, i32 %other) {
  %always = icmp ne i32 %other, 12345
  %chosen = select i1 %always, i32 %frozen, i32 %other
  %difference = sub i32 %chosen, %frozen
  store i32 %difference, ptr addrspace(1) %out
  ret void
}
