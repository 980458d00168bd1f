package dev.lowtide.ir.parser;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Constant.FloatConstant;
import dev.lowtide.ir.DenormalMode;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrPrinter;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.Operation.Call;
import dev.lowtide.ir.Operation.Load;
import dev.lowtide.ir.Operation.Range;
import dev.lowtide.ir.Parameter;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private static final IrModule SAMPLE = Parser.parse("a.ll", Samples.OPAQUE_POINTERS);
  private static final IrFunction KERNEL = SAMPLE.kernels().getFirst();

  private static Instruction named(String name) {
    return KERNEL.blocks().stream()
        .flatMap(block -> block.instructions().stream())
        .filter(instruction -> instruction.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static String errorOf(String text) {
    return assertThrows(InputException.class, () -> Parser.parse("a.ll", text)).getMessage();
  }

  @Test
  void keepsFlagsAndMetadata() {
    assertEquals(Flags.of(Flag.NUW, Flag.NSW), named("next").operation().flags());
    assertEquals(Flags.of(Flag.ARCP).withMaxUlps(2.5f), named("q").operation().flags());
    assertEquals(new FloatConstant(IrType.FLOAT, 0x3dcccccd), named("q").operand(1));
    assertEquals(
        List.of(new Range(BigInteger.ZERO, BigInteger.TWO)),
        ((Load) named("h").operation()).ranges());
    assertEquals(new SourceLocation("sample.cl", 12, 5), named("id").sourceLine());
    assertEquals(new SourceLocation("a.ll", 21, 3), named("id").location());
    assertEquals(List.of(64, 1, 1), KERNEL.requiredGroupSize());
    assertEquals(new DenormalMode(true, false), KERNEL.denormalMode(IrType.FLOAT, Gpu.SI));
    assertEquals(DenormalMode.FLUSH, KERNEL.denormalMode(IrType.FLOAT, Gpu.R600));
    assertEquals(DenormalMode.IEEE, KERNEL.denormalMode(IrType.DOUBLE, Gpu.SI));
  }

  @Test
  void resolvesAliasesRepeatedEdgesAndUnreachableBlocks() {
    assertSame(SAMPLE.globals().getFirst(), named("h").operand(0));
    assertEquals(2, named("n").blocks().size());
    assertEquals(3, KERNEL.blocks().size());
    assertEquals(List.of(Constant.of(IrType.I32, 0), named("next")), named("i").operands());
  }

  @Test
  void readsTypedPointersAndDropsDebugCalls() {
    IrFunction kernel = Parser.parse("a.ll", Samples.TYPED_POINTERS).kernels().getFirst();
    assertEquals(
        List.of(new PointerType(1), new PointerType(3)),
        kernel.parameters().stream().map(Parameter::type).toList());
    assertEquals(4, kernel.entry().instructions().size());
    assertEquals(
        "llvm.memset", ((Call) kernel.entry().instructions().get(2).operation()).intrinsic());
  }

  @Test
  void readsBackWhatThePrinterPrints() {
    String printed = IrPrinter.print(SAMPLE);
    assertEquals(printed, IrPrinter.print(Parser.parse("b.ll", printed)));
    assertEquals(IrPrinter.print(KERNEL), IrPrinter.print(KERNEL.copy()));
  }

  @Test
  void ignoresLineEndingsAndTheByteOrderMark() {
    String windows = "\uFEFF" + Samples.OPAQUE_POINTERS.replace("\n", "\r\n");
    assertEquals(IrPrinter.print(SAMPLE), IrPrinter.print(Parser.parse("a.ll", windows)));
  }

  @Test
  void givesMaskedAccessesOneForm() {
    String text =
        """
        define <2 x i8> @f(ptr %p, <2 x i1> %m) {
          %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 2 %p, <2 x i1> %m, <2 x i8> poison)
          ret <2 x i8> %v
        }
        """;
    Instruction load =
        Parser.parse("a.ll", text).functions().getFirst().entry().instructions().getFirst();
    assertEquals(Constant.of(IrType.I32, 2), load.operand(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %a = add i32 %x, %y                         | 2:18: error: no value is named %y
          %a = add i64 %x, 1                          | 2:14: error: %x has the type i32, but i64
          %a = fadd i32 %x, %x                        | 2:1: error: this operation needs floats
          %a = add i32 %a, 1                          | 2:1: error: %a is not defined on every path
          %x = add i32 1, 1                           | 2:1: error: %x is defined twice
          %a = zext i32 %x to i8                      | 2:1: error: zext cannot turn i32 into i8
          %a = and nsw i32 %x, 1                      | 2:1: error: this operation cannot have these flags
          %a = fneg float 0.1                         | 2:17: error: a float cannot hold this value
          %a = frobnicate i32 %x                      | 2:6: error: expected an instruction, but found 'frobnicate'
          %a = add i5000 0, 0                         | 2:10: error: an integer's width must be from 1 to the limit
          %a = freeze <2000 x i8> undef               | 2:14: error: a vector length of '2000' is above the limit
          %a = freeze [99999 x i8] undef              | 2:1: error: the value has more members than the limit
          %a = alloca [99999 x [99999 x i8]]          | 2:13: error: the type is larger than the limit
          %a = extractvalue {i8} undef, 1             | 2:1: error: { i8 } has no member 1
          %a = getelementptr {i8}, ptr null, i8 0, i32 %x | 2:1: error: index 2 picks no member
          %a = call i32 @llvm.ctlz.i32(i32 %x)        | 2:1: error: these are not the types and constants
          %a = call i8 @llvm.bswap.i8(i8 1)           | 2:1: error: these are not the types and constants
          call void @g()                              | 2:11: error: no function is named @g
          br label %b b: %a = phi i32 [0, %b]         | 2:16: error: the phi has a value too many for %b
          br label %0                                 | 2:1: error: nothing may branch to the entry block
          ret i32 %x                                  | 2:1: error: @f must return void, not i32
          %a = add i32 1, 1 b:                        | 2:19: error: the block %0 does not end in a terminator
          store i8 0, ptr null, align 3               | 2:29: error: an alignment must be a power of two
          %a = add i32 (1, 1                          | 4:1: error: this '}' does not close the '(' at 2:14
          """)
  void namesThePlaceAndCauseOfAnError(String line, String expected) {
    String message = errorOf("define void @f(i32 %x) {\n" + line + "\nret void\n}");
    assertTrue(message.startsWith("a.ll:" + expected), message);
  }

  @Test
  void refusesWhatNestsOrGrowsWithoutBound() {
    assertTrue(errorOf("@g = global " + "[1 x ".repeat(100_000)).contains("limit"));
    assertTrue(errorOf("%t = type { %t }\n@g = global %t undef").contains("holds itself"));
    assertTrue(errorOf("@a = alias i8, ptr @a\n@g = global ptr @a").contains("leads to itself"));
    StringBuilder doubling = new StringBuilder("%t0 = type {}\n@g = global %t30 undef\n");
    for (int i = 1; i <= 30; i++) {
      doubling.append("%%t%d = type { %%t%d, %%t%d }\n".formatted(i, i - 1, i - 1));
    }
    assertTrue(errorOf(doubling.toString()).contains("limit"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%a = fneg fp128 undef",
        "call void asm \"s_nop 0\", \"\"()",
        "call void %p()",
        "store ptr @good, ptr %p"
      })
  void anUnsupportedFunctionLeavesTheOthersUsable(String line) {
    IrModule module =
        Parser.parse(
            "a.ll",
            "define void @bad(ptr %p) {\n"
                + line
                + "\nret void\n}\ndefine void @good() { ret void }");
    InputException error =
        assertThrows(InputException.class, module.functions().getFirst()::blocks);
    assertEquals(2, error.location().line());
    assertEquals(1, module.functions().getLast().blocks().size());
  }

  @Test
  void readsLongChainsOfBlocksWithoutRecursion() {
    StringBuilder text = new StringBuilder("define void @f() {\n");
    for (int i = 0; i < 50_000; i++) {
      text.append("br label %b").append(i).append("\nb").append(i).append(":\n");
    }
    assertEquals(
        50_001, Parser.parse("a.ll", text + "ret void }").functions().getFirst().blocks().size());
  }
}
