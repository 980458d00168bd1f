package dev.lowtide.check.prove.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.KernelFault;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.check.prove.model.AnyGrid;
import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Area;
import dev.lowtide.check.prove.model.AreaAccess;
import dev.lowtide.check.prove.model.Deadline;
import dev.lowtide.check.prove.model.Liberties;
import dev.lowtide.check.prove.model.Unrolling;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import dev.lowtide.reference.Comparison;
import dev.lowtide.reference.ReferenceInterpreter;
import dev.lowtide.reference.ReferenceResult;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The terms allow no more than the reference does. They assume nothing of a run that is defined,
 * and their result matches with any bits in the places that they leave open.
 */
class IrTermsTest {
  private static final int TRIES = Integer.getInteger("lowtide.tries", 30);
  private static final int BYTES = 128;
  private static final String FLUSHING = "\"denormal-fp-math\"=\"preserve-sign\"";
  private static final double[] NUMBERS = {
    0,
    0.5,
    1,
    1.5,
    2.5,
    127.5,
    255.5,
    0x1p31,
    0x1p32,
    65520,
    0x1p-24,
    0x1p-70,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private final Random random = new Random(1);

  /** In a body, T is the type of the operands %a, %b and %c, and R that of the result %r. */
  private void each(String types, String result, String... bodies) {
    for (String type : types.split(",", 0)) {
      for (String body : bodies) {
        String code =
            (body.contains("%r =") ? body : "%r = " + body)
                .replaceAll("\\bR\\b", result)
                .replaceAll("\\bT\\b", type);
        String stored = result.equals("T") ? type : result;
        boolean isFloat = type.matches(".*(half|float|double).*");
        compare(type, stored, code, "", Gpu.SI);
        if (isFloat && !type.contains("double")) {
          compare(type, stored, code, FLUSHING, random.nextBoolean() ? Gpu.SI : Gpu.R600);
        }
      }
    }
  }

  private static String[] forms(String pattern, String words) {
    return Stream.of(words.split(",", 0))
        .map(word -> pattern.replace("$", word))
        .toArray(String[]::new);
  }

  @Test
  void integers() {
    String types = "i8,i24,i32,i64,<2 x i16>";
    each(
        types,
        "T",
        forms(
            "$ T %a, %b",
            "add,add nsw,add nuw,sub nsw,sub nuw,mul,mul nsw,mul nuw,udiv,udiv exact,sdiv,sdiv exact,urem,srem,shl,shl nuw,shl nsw,lshr,lshr exact,ashr exact,and,or,or disjoint,xor"));
    each(
        types,
        "T",
        forms(
            "call T @llvm.$(T %a, T %b)",
            "smin,smax,umin,umax,uadd.sat,usub.sat,sadd.sat,ssub.sat"));
    each(
        types,
        "T",
        forms(
            "call T @llvm.$",
            "abs(T %a; i1 1),abs(T %a; i1 0),ctlz(T %a; i1 1),ctlz(T %a; i1 0),cttz(T %a; i1 1),ctpop(T %a),bitreverse(T %a),fshl(T %a; T %b; T %c),fshr(T %a; T %b; T %c)"));
    each(
        "i16,i64",
        "T",
        "call T @llvm.bswap(T %a)",
        "call T @llvm.scmp(T %a, T %b)",
        "call T @llvm.ucmp(T %a, T %b)");
    each(
        "i8,i64",
        "i1",
        forms("icmp $ T %a, %b", "eq,ne,ult,ule,ugt,uge,slt,sle,sgt,sge,samesign ult"));
    each(
        "i32",
        "{i32, i1}",
        forms("call R @llvm.$.with.overflow(T %a, T %b)", "sadd,uadd,ssub,usub,smul,umul"));
    each(
        "i32",
        "T",
        forms(
            "call T @llvm.amdgcn.$",
            "mul.i24(T %a; T %b),mul.u24(T %a; T %b),mulhi.i24(T %a; T %b),mulhi.u24(T %a; T %b),ubfe(T %a; T %b; T %c),sbfe(T %a; T %b; T %c),alignbit(T %a; T %b; T %c)"));
    each("i16", "i8", forms("trunc $ T %a to R", " ,nuw,nsw"));
    each("i16", "i40", forms("$ T %a to R", "zext,zext nneg,sext"));
    each("<4 x i8>", "i8", forms("call R @llvm.vector.reduce.$(T %a)", "add,mul,xor,smin,umax"));
  }

  @Test
  void floats() {
    String types = "half,float,double";
    each(types, "T", forms("$ T %a, %b", "fadd,fsub,fmul,fdiv,fadd nnan,fmul ninf,fsub nsz"));
    each(
        types,
        "T",
        forms("call T @llvm.$(T %a)", "fabs,canonicalize,floor,ceil,trunc,round,rint,sqrt"));
    each(
        types,
        "T",
        forms("call T @llvm.$(T %a, T %b)", "copysign,minnum,maxnum,minimum,maximum,minimumnum"));
    each(types, "T", forms("call T @llvm.$(T %a, T %b, T %c)", "fma,fmuladd"));
    each(
        types,
        "T",
        "fneg T %a",
        "%s = fsub T %a, %b\n%r = fneg T %s",
        "call T @llvm.ldexp(T %a, i32 -130)",
        "%s = fcmp olt T %a, %b\n%r = select nnan nsz i1 %s, T %a, T %c");
    each(
        "float",
        "T",
        "fdiv T 1.0, %a, !fpmath !{float 2.5}",
        "call T @llvm.sqrt(T %a), !fpmath !{float 3.0}",
        "fdiv afn arcp T %a, %b");
    each("float", "T", forms("call T @llvm.amdgcn.$(T %a)", "rcp,rsq,sqrt"));
    each(
        "float,double",
        "i1",
        forms(
            "fcmp $ T %a, %b",
            "false,oeq,ogt,oge,olt,ole,one,ord,uno,ueq,ugt,uge,ult,ule,une,true,nnan olt"));
    each(types, "i1", forms("call i1 @llvm.is.fpclass(T %a, i32 $)", "341,614,120,897"));
    for (String integer : List.of("i8", "i32", "i64")) {
      each(
          types,
          integer,
          "fptosi T %a to R",
          "fptoui T %a to R",
          "call R @llvm.fptosi.sat(T %a)",
          "call R @llvm.fptoui.sat(T %a)");
      Stream.of("half", "float")
          .forEach(real -> each(integer, real, forms("$ T %a to R", "sitofp,uitofp,uitofp nneg")));
    }
    each("float,double", "half", "fptrunc T %a to R");
    each("half,float", "double", "fpext T %a to R");
  }

  @Test
  void shapesAndUndefinedValues() {
    each(
        "<4 x i8>",
        "T",
        "shufflevector T %a, T %b, <4 x i32> <i32 5, i32 poison, i32 0, i32 3>",
        "%i = extractelement T %b, i32 0\n%e = extractelement T %c, i8 %i\n%r = insertelement T %a, i8 %e, i32 1",
        "%i = extractelement T %b, i32 0\n%r = insertelement T <i8 1, i8 undef, i8 poison, i8 4>, i8 9, i8 %i",
        "%s = add nsw T %a, %b\n%w = bitcast T %s to <2 x i16>\n%r = bitcast <2 x i16> %w to T",
        "%s = icmp ult T %a, %b\n%p = add nuw T %b, %c\n%r = select <4 x i1> %s, T %p, T %c",
        "%s = and T %a, <i8 undef, i8 poison, i8 1, i8 2>\n%r = freeze T %s");
    each(
        "i32",
        "{i8, [2 x i32], <3 x i1>}",
        "%s = insertvalue R undef, i32 %a, 1, 1\n%t = trunc i32 %b to i3\n%v = bitcast i3 %t to <3 x i1>\n%r = insertvalue R %s, <3 x i1> %v, 2");
    each("i32", "T", "load T, ptr addrspace(1) %in, !range !{i32 -2, i32 5}");
  }

  @Test
  void memoryAndControlFlow() {
    each(
        "i8",
        "i32",
        "%p = getelementptr i8, ptr addrspace(1) %out, i8 %a\nstore i16 258, ptr addrspace(1) %p, align 1\n%q = getelementptr i16, ptr addrspace(1) %out, i8 %b\n%r = load R, ptr addrspace(1) %q, align 2",
        "%s = icmp slt T %a, %b\n%p = select i1 %s, ptr addrspace(1) %in, ptr addrspace(1) %out\n%q = getelementptr {i8, [9 x R]}, ptr addrspace(1) %p, i32 0, i32 1, i8 %c\n%r = load R, ptr addrspace(1) %q",
        "%v = alloca [4 x R], addrspace(5)\ncall void @llvm.memset(ptr addrspace(5) %v, i8 %a, i32 16, i1 0)\ncall void @llvm.memcpy(ptr addrspace(5) %v, ptr addrspace(1) %in, i32 6, i1 0)\n%p = getelementptr R, ptr addrspace(5) %v, i8 %b\n%r = load R, ptr addrspace(5) %p",
        "%v = alloca [4 x R], addrspace(5)\nstore [4 x R] zeroinitializer, ptr addrspace(5) %v\n%i = load R, ptr addrspace(1) %in\n%p = getelementptr inbounds R, ptr addrspace(5) %v, R %i\n%r = load R, ptr addrspace(5) %p",
        "%p = getelementptr i16, ptr addrspace(4) @table, i8 %a\n%r = load R, ptr addrspace(4) %p, align 2");
    each(
        "i32",
        "T",
        """
        switch T %a, label %other [T 1, label %loop T 2, label %end]
        other:
          %h = call T @half(T %b)
          br label %end
        loop:
          %i = phi T [0, %entry], [%next, %loop]
          %x = phi T [%b, %entry], [%y, %loop]
          %y = phi T [%c, %entry], [%x, %loop]
          %next = add T %i, 1
          %more = icmp ult T %next, 4
          %odd = icmp ne T %next, %c
          %again = and i1 %more, %odd
          br i1 %again, label %loop, label %end
        end:
          %r = phi T [%h, %other], [%x, %loop], [7, %entry]
        """);
  }

  private void compare(String type, String result, String code, String attributes, Gpu gpu) {
    String text =
        """
        @table = addrspace(4) constant [5 x i16] [i16 1, i16 -2, i16 3, i16 400, i16 5]
        define amdgpu_kernel void @k(ptr addrspace(1) %%out, ptr addrspace(1) %%in) %4$s {
        entry:
          %%pb = getelementptr i64, ptr addrspace(1) %%in, i32 1
          %%pc = getelementptr i64, ptr addrspace(1) %%in, i32 2
          %%a = load %1$s, ptr addrspace(1) %%in
          %%b = load %1$s, ptr addrspace(1) %%pb
          %%c = load %1$s, ptr addrspace(1) %%pc
          %3$s
          store %2$s %%r, ptr addrspace(1) %%out
          ret void
        }
        define i32 @half(i32 %%x) {
          %%small = icmp slt i32 %%x, 2
          br i1 %%small, label %%same, label %%less
        same:
          ret i32 %%x
        less:
          %%h = lshr i32 %%x, 1
          ret i32 %%h
        }
        """
            .formatted(type, result, code.replace(';', ','), attributes);
    IrModule module = Parser.parse("terms.ll", text);
    IrFunction kernel = module.function("k").orElseThrow();
    var launch =
        new AnyLaunch(
            kernel,
            gpu,
            new AnyGrid(kernel, 1, Pins.NONE),
            Pins.NONE,
            0,
            Deadline.after(Duration.ofHours(1)),
            Unrolling.whole());
    Meaning meaning = new AnyWorkItem(launch, new Liberties(launch.simplifier()), false).run();
    Area out = launch.buffers().get(0);
    var all = new AreaAccess(out, Bits.of(1, 1), out.base().constant(0), 24, 8);
    var outcome =
        new Formula(
            meaning
                .memory()
                .load(all)
                .xor(meaning.open().load(all).and(Bits.variable(8 * all.bytes()))));
    var isDefined = new Formula(meaning.assumptions().stream().reduce(Bits::and).orElseThrow());
    var reference = new ReferenceInterpreter(module, "k", gpu);
    var one = new Size3(1, 1, 1);
    int compared = 0;
    for (int tried = 0; tried < TRIES || compared == 0; tried++) {
      byte[] input = input(type);
      List<Argument> arguments =
          List.of(new Argument.Buffer(new byte[BYTES]), new Argument.Buffer(input.clone()));
      String shown = attributes + " " + code + " on " + HexFormat.of().formatHex(input, 0, 24);
      ReferenceResult expected;
      try {
        expected =
            reference.observe(
                new Grid(1, one, one, Size3.ZERO), arguments, new RunOptions(1, 1000, false));
      } catch (KernelFault e) {
        assertTrue(tried < 100 * TRIES, shown + " is never defined");
        continue;
      }
      compared++;
      assertEquals(
          BigInteger.ONE, isDefined.value(variable -> value(variable, launch, input)), shown);
      BigInteger bits = outcome.value(variable -> value(variable, launch, input));
      byte[] actual = ((Argument.Buffer) expected.arguments().getFirst()).bytes().clone();
      for (int at = 0; at < all.bytes(); at++) {
        actual[at] = bits.shiftRight(8 * at).byteValue();
      }
      Comparison comparison =
          expected.compare(List.of(new Argument.Buffer(actual), new Argument.Buffer(input)));
      assertTrue(
          comparison instanceof Comparison.Match
              || (comparison instanceof Comparison.Inconclusive
                  && code.matches("(?s).*(afn|ninf|nnan|freeze).*")),
          shown + ": " + comparison);
    }
  }

  /** Sizes and memory are as in the launch, and all else is random. */
  private BigInteger value(Bits variable, AnyLaunch launch, byte[] input) {
    if (launch.buffers().get(1).hasDword(variable)) {
      int index =
          new Formula(variable.operands().getFirst())
              .value(inner -> value(inner, launch, input))
              .intValue();
      return BigInteger.valueOf(
          index < BYTES / 4
              ? ByteBuffer.wrap(input).order(ByteOrder.LITTLE_ENDIAN).getInt(4 * index)
              : 0);
    }
    if (launch.buffers().get(0).hasDword(variable)) {
      return BigInteger.ZERO;
    }
    boolean isSize =
        launch.buffers().values().stream()
            .anyMatch(buffer -> buffer.size().operands().contains(variable));
    return isSize ? BigInteger.valueOf(BYTES) : new BigInteger(variable.width(), random);
  }

  private byte[] input(String type) {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    while (bytes.hasRemaining()) {
      double number = NUMBERS[random.nextInt(NUMBERS.length)] * (random.nextBoolean() ? 1 : -1);
      long edge =
          switch (type) {
            case "half" -> Float.floatToFloat16((float) number);
            case "float" -> Float.floatToRawIntBits((float) number);
            case "double" -> Double.doubleToRawLongBits(number);
            default ->
                random.nextBoolean()
                    ? random.nextInt(8) - 2
                    : (1L << (8 * random.nextInt(1, 9) - 1)) - random.nextInt(2);
          };
      bytes.putLong(random.nextInt(3) == 0 ? random.nextLong() >> random.nextInt(Long.SIZE) : edge);
    }
    return bytes.array();
  }
}
