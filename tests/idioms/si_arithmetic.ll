; Instructions that only SI has.

define float @scaled_numerator_float(float %n, float %d) {
  %pair = call { float, i1 } @llvm.amdgcn.div.scale.f32(float %n, float %d, i1 true)
  %value = extractvalue { float, i1 } %pair, 0
  %changes = extractvalue { float, i1 } %pair, 1
  %negated = fneg float %value
  %r = select i1 %changes, float %negated, float %value
  ret float %r
}

define float @scaled_denominator_float(float %n, float %d) {
  %pair = call { float, i1 } @llvm.amdgcn.div.scale.f32(float %n, float %d, i1 false)
  %value = extractvalue { float, i1 } %pair, 0
  %changes = extractvalue { float, i1 } %pair, 1
  %negated = fneg float %value
  %r = select i1 %changes, float %negated, float %value
  ret float %r
}

define double @scaled_numerator_double(double %n, double %d) {
  %pair = call { double, i1 } @llvm.amdgcn.div.scale.f64(double %n, double %d, i1 true)
  %value = extractvalue { double, i1 } %pair, 0
  %changes = extractvalue { double, i1 } %pair, 1
  %negated = fneg double %value
  %r = select i1 %changes, double %negated, double %value
  ret double %r
}

define double @scaled_denominator_double(double %n, double %d) {
  %pair = call { double, i1 } @llvm.amdgcn.div.scale.f64(double %n, double %d, i1 false)
  %value = extractvalue { double, i1 } %pair, 0
  %changes = extractvalue { double, i1 } %pair, 1
  %negated = fneg double %value
  %r = select i1 %changes, double %negated, double %value
  ret double %r
}

define float @finished_float(float %x, float %y, float %z, i1 %scales) {
  %r = call float @llvm.amdgcn.div.fmas.f32(float %x, float %y, float %z, i1 %scales)
  ret float %r
}

define double @finished_double(double %x, double %y, double %z, i1 %scales) {
  %r = call double @llvm.amdgcn.div.fmas.f64(double %x, double %y, double %z, i1 %scales)
  ret double %r
}

define <2 x i16> @levels(float %x, float %y) {
  %signed = call <2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float %x, float %y)
  %unsigned = call <2 x i16> @llvm.amdgcn.cvt.pknorm.u16(float %x, float %y)
  %r = shufflevector <2 x i16> %signed, <2 x i16> %unsigned, <2 x i32> <i32 0, i32 3>
  ret <2 x i16> %r
}

define i64 @sliding(i64 %bytes, i32 %pattern, i64 %sums) {
  %r = call i64 @llvm.amdgcn.mqsad.pk.u16.u8(i64 %bytes, i32 %pattern, i64 %sums)
  ret i64 %r
}

define double @segment(double %angle, i2 %index) {
  %wide = zext i2 %index to i32
  %r = call double @llvm.amdgcn.trig.preop.f64(double %angle, i32 %wide)
  ret double %r
}
