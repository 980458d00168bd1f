package dev.lowtide.ir.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** IR that uses most of the grammar. */
public final class Samples {
  private static final Pattern TOKEN = Pattern.compile("[-%@!#\\w.]+|\\s+|.");

  static final String OPAQUE_POINTERS =
      """
      ; a comment: größe
      source_filename = "sample.cl"
      target triple = "amdgcn-mesa-mesa3d"
      %pair = type { i8, <3 x float> }
      $group = comdat any
      @table = internal unnamed_addr addrspace(4) constant [2 x i16] [i16 1, i16 -2], align 2
      @text = private addrspace(4) constant [3 x i8] c"a\\0A\\00"
      @second = addrspace(4) constant ptr addrspace(4) getelementptr inbounds nuw (i8, ptr addrspace(4) @table, i64 2)
      @shared = internal addrspace(3) global %pair undef, align 16
      @other = alias [2 x i16], ptr addrspace(4) @table

      define internal fastcc noundef zeroext i8 @"low byte"(i32 noundef %0) unnamed_addr #1 {
        %2 = trunc nuw i32 %0 to i8
        ret i8 %2
      }

      define protected amdgpu_kernel void @k(ptr addrspace(1) noundef align 4 captures(none) initializes((0, 4)) %out,
          ptr addrspace(4) byref(%pair) align 16 %in, float %x) #0 !reqd_work_group_size !5 {
      entry:
        %slot = alloca [4 x i32], align 4, addrspace(5)
        %id = tail call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1, !dbg !2
          #dbg_value(i32 %id, !3, !DIExpression(), !2)
        switch i32 %id, label %loop [ i32 1, label %done
                                      i32 2, label %done ]
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ], [ 7, %dead ]
        %next = add nuw nsw i32 %i, 1
        %at = getelementptr inbounds [4 x i32], ptr addrspace(5) %slot, i32 0, i32 %i
        store volatile i32 %next, ptr addrspace(5) %at, align 4
        %more = icmp samesign ult i32 %next, 4
        br i1 %more, label %loop, label %done, !llvm.loop !6
      dead:
        br label %loop
      done:
        %n = phi i32 [ 3, %entry ], [ 3, %entry ], [ %next, %loop ]
        %h = load i16, ptr addrspace(4) @other, align 2, !range !1
        %q = fdiv arcp float %x, 0x3FB99999A0000000, !fpmath !0
        %v = insertelement <2 x float> splat (float 1.5e+00), float %q, i16 %h
        %w = shufflevector <2 x float> %v, <2 x float> poison, <3 x i32> <i32 1, i32 poison, i32 0>
        %p = insertvalue %pair zeroinitializer, <3 x float> %w, 1
        store %pair %p, ptr addrspace(3) @shared
        %b = call fastcc zeroext i8 @"low byte"(i32 %n)
        %o = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %b, i8 -1)
        %c = extractvalue { i8, i1 } %o, 1
        %s = select i1 %c, i32 %n, i32 ptrtoint (ptr addrspace(3) @shared to i32)
        %old = atomicrmw volatile add ptr addrspace(1) %out, i32 %s syncscope("agent") seq_cst, align 4
        %e = cmpxchg weak ptr addrspace(1) %out, i32 %old, i32 0 acq_rel monotonic
        fence syncscope("workgroup") release
        %r = call half @llvm.experimental.constrained.fadd.f16(half 0xH3C00, half 2.0, metadata !"round.upward", metadata !"fpexcept.ignore")
        ret void
      }

      declare i32 @llvm.amdgcn.workitem.id.x()
      attributes #0 = { nounwind memory(argmem: readwrite) "denormal-fp-math-f32"="preserve-sign,ieee" }
      !0 = !{float 2.500000e+00}
      !1 = !{i16 0, i16 2}
      !2 = !DILocation(line: 12, column: 5, scope: !3)
      !3 = distinct !DISubprogram(name: "k", file: !4, flags: DIFlagPrototyped | DIFlagArtificial)
      !4 = !DIFile(filename: "sample.cl", directory: "")
      !5 = !{i32 64, i32 1, i32 1}
      !6 = distinct !{!6}
      """;

  static final String TYPED_POINTERS =
      """
      %node = type { i32, %node addrspace(1)*, void (i32)* }
      define amdgpu_kernel void @k(%node addrspace(1)* nocapture %0, i32 addrspace(1)* addrspace(3)*) {
        %3 = getelementptr %node, %node addrspace(1)* %0, i64 0, i32 1
        %4 = bitcast %node addrspace(1)* addrspace(1)* %3 to i8 addrspace(1)*
        call void @llvm.dbg.value(metadata i8 addrspace(1)* %4, metadata !{}, metadata !DIExpression())
        call void @llvm.memset.p1i8.i64(i8 addrspace(1)* align 8 %4, i8 0, i64 8, i1 false)
        ret void
      }
      declare void @llvm.memset.p1i8.i64(i8 addrspace(1)* writeonly, i8, i64, i1 immarg)
      declare void @llvm.dbg.value(metadata, metadata, metadata)
      """;

  private Samples() {}

  /** One of the samples, with a token or two changed. */
  public static String mutant(Random random) {
    String sample = random.nextInt(4) == 0 ? TYPED_POINTERS : OPAQUE_POINTERS;
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(sample).results().map(match -> match.group()).toList());
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(tokens.size());
      String other = tokens.get(random.nextInt(tokens.size()));
      switch (random.nextInt(6)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.add(at, other + " ");
        case 2 -> tokens.set(at, Character.toString(random.nextInt(256)));
        case 3 -> tokens.set(at, Long.toString(random.nextLong() >> random.nextInt(64)));
        default -> tokens.set(at, other);
      }
    }
    return String.join("", tokens);
  }
}
