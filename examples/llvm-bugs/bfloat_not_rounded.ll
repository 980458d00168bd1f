; llc cuts off the lower half of a float to get a bfloat, where it should round. 259 lies between 258 and 260, which is the even one.
;
; /*!
; [config]
; name: conversion to bfloat
;
; [test]
; arg_in: 1 int 259
; arg_out: 0 buffer ushort[1] 0x4382
; !*/

target triple = "amdgcn-mesa-mesa3d"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %r = sitofp i32 %n to bfloat
  store bfloat %r, ptr addrspace(1) %out
  ret void
}
