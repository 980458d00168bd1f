; R600's comparisons, choices and conversions, and the minimum and maximum that SI shares.

; fires on r600: setcc.to-select-cc r600.select-cc-set
define i1 @compare(i32 %x, i32 %y) {
  %r = icmp sle i32 %x, %y
  ret i1 %r
}

; The hardware's true and false, as floats.
; fires on r600: r600.select-to-select-cc r600.select-cc-set
define float @set_float(float %x, float %y) {
  %c = fcmp olt float %x, %y
  %r = select i1 %c, float 1.0, float 0.0
  ret float %r
}

; fires on r600: r600.select-cc-set
define i32 @set_inverted(float %x, float %y) {
  %c = fcmp oeq float %x, %y
  %r = select i1 %c, i32 0, i32 -1
  ret i32 %r
}

; The inverse of an ordered comparison is unordered, which no SET gives.
; fires on r600: r600.select-cc-two-steps
define i32 @set_of_inverse(float %x, float %y) {
  %c = fcmp ogt float %x, %y
  %r = select i1 %c, i32 0, i32 -1
  ret i32 %r
}

; fires on r600: r600.select-cc-to-cnd
define float @choose_by_integer(i32 %x, float %a) {
  %c = icmp slt i32 %x, 0
  %r = select i1 %c, float %a, float 3.0
  ret float %r
}

; Not the inverse of x >= 0, which NaN would satisfy.
; fires on r600: r600.select-cc-to-cnd
define i32 @choose_by_float(float %x, i32 %a) {
  %c = fcmp olt float %x, 0.0
  %r = select i1 %c, i32 %a, i32 3
  ret i32 %r
}

; fires on r600: r600.select-cc-two-steps r600.cnd-of-booleans
define <4 x i32> @unordered(float %x, float %y) {
  %a = fcmp one float %x, %y
  %b = fcmp ueq float %x, %y
  %c = fcmp uno float %x, %y
  %d = fcmp ult float %x, %y
  %v = insertelement <4 x i1> poison, i1 %a, i32 0
  %w = insertelement <4 x i1> %v, i1 %b, i32 1
  %u = insertelement <4 x i1> %w, i1 %c, i32 2
  %t = insertelement <4 x i1> %u, i1 %d, i32 3
  %r = sext <4 x i1> %t to <4 x i32>
  ret <4 x i32> %r
}

; NaN, and +0 against -0, pick the second operand.
; fires on r600: r600.select-cc-min-max
; fires on si: si.select-min-max
define float @minimum(float %x, float %y) {
  %a = fmul float %x, 2.0
  %b = fmul float %y, 2.0
  %c = fcmp olt float %a, %b
  %r = select i1 %c, float %a, float %b
  ret float %r
}

; fires on r600: r600.select-cc-min-max
; fires on si: si.select-min-max
define float @maximum(float %x, float %y) {
  %a = fmul float %x, 2.0
  %b = fmul float %y, 2.0
  %c = fcmp oge float %a, %b
  %r = select i1 %c, float %a, float %b
  ret float %r
}

; The maximum would pick the first of two zeros.
; never on r600: r600.select-cc-min-max
; never on si: si.select-min-max
define float @strict_maximum(float %x, float %y) {
  %a = fmul float %x, 2.0
  %b = fmul float %y, 2.0
  %c = fcmp ogt float %a, %b
  %r = select i1 %c, float %a, float %b
  ret float %r
}

; The minimum would flush a denormal that the select passes on.
; never on r600: r600.select-cc-min-max
; never on si: si.select-min-max
define float @minimum_of_anything(float %x, float %y) {
  %c = fcmp olt float %x, %y
  %r = select i1 %c, float %x, float %y
  ret float %r
}

; fires on r600: r600.select-of-select
define i32 @select_twice(i1 %c, i32 %a, i32 %b) {
  %first = select i1 %c, i32 %a, i32 %b
  %differs = icmp ne i32 %first, %b
  %r = select i1 %differs, i32 %a, i32 %b
  ret i32 %r
}

; fires on r600: r600.select-of-select
define i32 @select_twice_on_equal(i1 %c, i32 %a, i32 %b) {
  %first = select i1 %c, i32 %a, i32 %b
  %same = icmp eq i32 %first, %b
  %r = select i1 %same, i32 %a, i32 %b
  ret i32 %r
}

; fires on r600: r600.add-boolean
define i32 @count(i32 %x, i32 %y) {
  %c = icmp ult i32 %x, %y
  %one = zext i1 %c to i32
  %r = add i32 %x, %one
  ret i32 %r
}

; fires on r600: r600.cnd-decided
define float @constant_scale(float %x) {
  %r = call float @llvm.ldexp.f32.i32(float %x, i32 -130)
  ret float %r
}

; 0.5 converts to false.
; fires on r600: r600.fptoi-to-boolean
define i32 @to_boolean(float %x) {
  %b = fptoui float %x to i1
  %r = zext i1 %b to i32
  ret i32 %r
}

; fires on r600: r600.itofp-skip-double
define float @through_double(i32 %x) {
  %wide = uitofp i32 %x to double
  %r = fptrunc double %wide to float
  ret float %r
}

; From 64 bits this rounds twice, which one conversion would not. R600 then lacks the f64.
; never on si: r600.itofp-skip-double
define float @through_double_from_64(i64 %x) {
  %wide = uitofp i64 %x to double
  %r = fptrunc double %wide to float
  ret float %r
}

; fires on r600: r600.itofp-skip-double
define float @through_double_from_53(i53 %x) {
  %wide = uitofp i53 %x to double
  %r = fptrunc double %wide to float
  ret float %r
}

; fires on r600: r600.fptosi-of-negated-set
define i32 @set_dx10(float %x, float %y) {
  %c = fcmp oge float %x, %y
  %one = select i1 %c, float 1.0, float 0.0
  %minus = fneg float %one
  %r = fptosi float %minus to i32
  ret i32 %r
}

; fires on r600: r600.extract-through-bitcast
define i32 @element_through_bitcast(i1 %c) {
  %bits = bitcast <2 x float> <float 1.0, float 2.0> to <2 x i32>
  %second = extractelement <2 x i32> %bits, i32 1
  %r = select i1 %c, i32 %second, i32 0
  ret i32 %r
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare float @llvm.ldexp.f32.i32(float, i32)

; fires on si: si.select-by-bit
define i32 @by_bit(i32 %x, i32 %y) {
  %bit = and i32 %x, 16
  %clear = icmp eq i32 %bit, 0
  %r = select i1 %clear, i32 0, i32 %y
  ret i32 %r
}
