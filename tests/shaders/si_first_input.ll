; A pixel shader's input 0 has two registers only where the compiler adds it.
;
; /*!
; [config]
; name: the first input of a pixel shader
;
; [test]
; name: only dead code reads it
; kernel_name: dead
; arg_in: 1 float 2.5
; arg_out: return buffer float[1] 2.5
;
; [test]
; name: only dead code reads it, and no other mode is used
; kernel_name: dead_and_added
; arg_in: 7 float 2.5
; arg_out: return buffer float[1] 2.5
;
; [test]
; name: it is added, though its type has one register
; kernel_name: added
; arg_in: 8 float 2.5
; arg_out: return buffer float[1] 2.5
; !*/

target triple = "amdgcn-mesa-mesa3d"

; The chains are longer than llc's passes clear away, so by itself it keeps one register for %first.
define amdgpu_ps float @dead(i32 %first, float %live) {
  %a = mul i32 %first, %first
  %b = xor i32 %a, 5
  %c = mul i32 %b, %b
  %d = xor i32 %c, 5
  %e = mul i32 %d, %d
  %f = xor i32 %e, 5
  %g = mul i32 %f, %f
  %h = xor i32 %g, 5
  ret float %live
}

define amdgpu_ps float @dead_and_added(i32 %first, i32 %0, i32 %1, i32 %2, i32 %3, i32 %4, i32 %5, float %live) {
  %a = mul i32 %first, %first
  %b = xor i32 %a, 5
  %c = mul i32 %b, %b
  %d = xor i32 %c, 5
  %e = mul i32 %d, %d
  %f = xor i32 %e, 5
  %g = mul i32 %f, %f
  %h = xor i32 %g, 5
  ret float %live
}

define amdgpu_ps float @added(i32 %first, <2 x i32> %0, <2 x i32> %1, <3 x i32> %2,
    <2 x i32> %3, <2 x i32> %4, <2 x i32> %5, float %6, float %x) {
  ret float %x
}
