package dev.lowtide.emulator.r600.disasm;

import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.AluInstruction.Arithmetic;
import dev.lowtide.emulator.r600.decode.AluInstruction.Common;
import dev.lowtide.emulator.r600.decode.AluInstruction.Lds;
import dev.lowtide.emulator.r600.decode.AluSource;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.Fetch;
import dev.lowtide.emulator.r600.isa.AluOpcode;
import dev.lowtide.emulator.r600.isa.FlowOpcode;
import dev.lowtide.emulator.r600.isa.RatOpcode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Single instructions in llc's words. What llc never emits is written in the same manner. */
public final class R600Text {
  private static final List<String> SWIZZLES =
      List.of(
          "",
          "BS:VEC_021/SCL_122",
          "BS:VEC_120/SCL_212",
          "BS:VEC_102/SCL_221",
          "BS:VEC_201",
          "BS:VEC_210",
          "BS:6",
          "BS:7");
  private static final List<String> PREDICATES =
      List.of("", "Pred_sel_reserved", "Pred_sel_zero", "Pred_sel_one");
  private static final List<String> OUTPUT_MODIFIERS = List.of("", " * 2.0", " * 4.0", " / 2.0");
  private static final String CHANNELS = "XYZW";

  private R600Text() {}

  public static String of(ControlFlow instruction) {
    return switch (instruction) {
      case ControlFlow.Alu alu ->
          "%s %d, @%d, KC0[%s], KC1[%s]"
              .formatted(
                  alu.opcode(),
                  alu.count(),
                  alu.address(),
                  kcache(alu.kcache0()),
                  kcache(alu.kcache1()));
      case ControlFlow.Flow flow -> flow(flow);
      case ControlFlow.Rat rat -> rat(rat);
      case ControlFlow.Output output ->
          "EXPORT T" + output.export().gpr() + "." + selectors(output.selectors());
      case ControlFlow.Scratch(int base, ControlFlow.Export export) ->
          "MEM_SCRATCH WRITE%s%s T%d.%s, %s"
              .formatted(
                  export.isIndexed() ? "_IND" : "",
                  export.isAcknowledged() ? "_ACK" : "",
                  export.gpr(),
                  channels(export.componentMask()),
                  base + (export.isIndexed() ? " + " + gpr(export.indexGpr(), 0) : ""));
    };
  }

  private static String kcache(ControlFlow.Kcache window) {
    int first = 16 * window.line();
    return window.mode() == 0
        ? ""
        : "CB" + window.bank() + ":" + first + "-" + (first + (window.mode() == 1 ? 16 : 32));
  }

  private static String flow(ControlFlow.Flow flow) {
    FlowOpcode opcode = flow.opcode();
    return switch (opcode) {
      case NOP -> flow.endsProgram() ? "CF_END" : "PAD";
      case HALT, CALL_FS -> opcode.name();
      case WAIT_ACK -> "WAIT_ACK " + flow.address();
      case TEX, VTX, TEX_ACK, VTX_ACK -> opcode + " " + flow.count() + " @" + flow.address();
      case END_LOOP, LOOP_START_DX10, CONTINUE, LOOP_BREAK -> opcode + " @" + flow.address();
      case JUMP, PUSH, ELSE, POP -> opcode + " @" + flow.address() + " POP:" + flow.popCount();
    };
  }

  /**
   * llc gives its atomics the returning numbers but never waits for the value, so only an
   * acknowledged one says RTN.
   */
  private static String rat(ControlFlow.Rat rat) {
    ControlFlow.Export export = rat.export();
    String head = rat.isCacheless() ? "MEM_RAT_CACHELESS " : "MEM_RAT ";
    String operands = " T" + export.gpr() + "%s, " + gpr(export.indexGpr(), 0);
    String ack = export.isAcknowledged() ? "_ACK" : "";
    if (rat.opcode() == RatOpcode.STORE_RAW && !rat.returns()) {
      return head
          + "STORE_RAW"
          + ack
          + operands.formatted("." + channels(export.componentMask()))
          + (export.endsProgram() ? ", 1" : ", 0");
    }
    if (rat.opcode() == RatOpcode.MSKOR && !rat.returns()) {
      return head + "MSKOR" + ack + operands.formatted(".XW");
    }
    String name = rat.opcode() == RatOpcode.STORE_RAW ? "XCHG_INT" : rat.opcode().name();
    return head
        + "ATOMIC_"
        + name
        + (rat.returns() && export.isAcknowledged() ? "_RTN" : ack)
        + operands.formatted("");
  }

  private static String selectors(List<Integer> selectors) {
    return selectors.stream()
        .map(selector -> String.valueOf("XYZW01?_".charAt(selector)))
        .collect(Collectors.joining());
  }

  public static String of(Fetch fetch) {
    Fetch.Result result = fetch.result();
    String selectors = selectors(result.selectors());
    String destination = "T" + result.gpr() + "." + selectors.replaceFirst("(?<=.)_+$", "");
    String index = gpr(fetch.index().gpr(), fetch.index().channel());
    return switch (fetch) {
      case Fetch.Vertex vertex when vertex.readsConstant() ->
          "VTX_READ_eg T" + result.gpr() + ", " + index + ", " + vertex.offset();
      case Fetch.Vertex vertex ->
          "VTX_READ_%d%s %s, %s, %d, #%d"
              .formatted(
                  result.components() * result.componentBits(),
                  result.isSigned() ? "_SIGNED" : "",
                  destination,
                  index,
                  vertex.offset(),
                  vertex.buffer());
      case Fetch.Scratch scratch ->
          "READ_SCRATCH "
              + destination
              + ", "
              + scratch.arrayBase()
              + (scratch.isIndexed() ? " + " + index : "");
    };
  }

  public static String of(AluInstruction instruction) {
    Common common = instruction.common();
    String sources =
        instruction.usedSources().stream()
            .map(source -> source(source) + ", ")
            .collect(Collectors.joining());
    String last = common.isLast() ? "*" : " ";
    String predicate = PREDICATES.get(common.predicateSelect());
    String swizzle = SWIZZLES.get(common.bankSwizzle());
    String text =
        switch (instruction) {
          case Lds lds ->
              lds(lds, last, sources)
                  + predicate
                  + (lds.offset() == 0 ? "" : " OFFSET:" + lds.offset());
          case Arithmetic alu when sources.isEmpty() -> alu.mnemonic();
          case Arithmetic alu ->
              alu.mnemonic()
                  + (alu.clamps() ? "_SAT " : " ")
                  + last
                  + " "
                  + destination(alu)
                  + ", "
                  + sources
                  + predicate
                  + (alu.opcode().hasThreeSources() ? "" : " ")
                  + swizzle;
        };
    return text.stripTrailing();
  }

  /**
   * llc spaces these by the number of their operands, and says that one returns only if it has one
   * or two.
   */
  private static String lds(Lds lds, String last, String sources) {
    String queue = lds.opcode().returns() ? "OQAP, " : "";
    return lds.mnemonic().replace("CMPST_RET", "CMPST")
        + switch (lds.opcode().arity()) {
          case 1 -> " " + last + " " + queue + sources.replace(",", "");
          case 2 -> " " + last + " " + queue + sources;
          default -> last + " " + sources;
        };
  }

  private static String destination(Arithmetic alu) {
    String register =
        alu.isRelative()
            ? relative(alu.gpr(), alu.common().channel())
            : gpr(alu.gpr(), alu.common().channel());
    if (!alu.writes() && alu.opcode().form == AluOpcode.Form.SETS_PREDICATE) {
      register = "PredicateBit";
    } else if (!alu.writes() && alu.opcode().form == AluOpcode.Form.SETS_ADDRESS) {
      register = "AR.x";
    }
    return (alu.updatesExecMask() ? "ExecMask," : "")
        + (alu.updatesPredicate() ? "Pred," : "")
        + register
        + (alu.writes() ? "" : " (MASKED)")
        + (alu.isRelative() ? "+" : "")
        + OUTPUT_MODIFIERS.get(alu.outputModifier());
  }

  public static String source(AluSource source) {
    String bar = source.isAbsolute() ? "|" : "";
    return (source.isNegated() ? "-" : "")
        + bar
        + plainSource(source)
        + bar
        + (source.isRelative() ? "+" : "");
  }

  private static String plainSource(AluSource source) {
    char channel = CHANNELS.charAt(source.channel());
    if (source.isGpr()) {
      return source.isRelative()
          ? relative(source.selector(), source.channel())
          : gpr(source.selector(), source.channel());
    }
    if (source.isKcache()) {
      return (source.selector() < AluSource.KCACHE1 ? "KC0[" : "KC1[")
          + source.kcacheIndex()
          + "]."
          + channel;
    }
    return switch (source.selector()) {
      case AluSource.QUEUE_A -> "OQA";
      case AluSource.QUEUE_B -> "OQB";
      case AluSource.POP_A -> "OQAP";
      case AluSource.POP_B -> "OQBP";
      case AluSource.HW_WAVE_ID -> "HW_WAVE_ID";
      case AluSource.SIMD_ID -> "SIMD_ID";
      case AluSource.SE_ID -> "SE_ID";
      case AluSource.ZERO -> "0.0";
      case AluSource.ONE -> "1.0";
      case AluSource.ONE_INT -> "1";
      case AluSource.MINUS_ONE_INT -> "-1";
      case AluSource.HALF -> "0.5";
      case AluSource.LITERAL -> "literal." + Character.toLowerCase(channel);
      case AluSource.PV -> "PV." + channel;
      case AluSource.PS -> "PS";
      default -> "SEL" + source.selector() + "." + channel;
    };
  }

  /** A literal as an integer, and as the float that C's {@code %e} would print. */
  public static String literal(int bits) {
    float value = Float.intBitsToFloat(bits);
    if (!Float.isFinite(value)) {
      return bits + (Float.isNaN(value) ? "(nan)" : value < 0 ? "(-INF)" : "(INF)");
    }
    BigDecimal magnitude =
        new BigDecimal(Math.abs(value)).round(new MathContext(7, RoundingMode.HALF_EVEN));
    return String.format(Locale.ROOT, "%d(%s%e)", bits, bits < 0 ? "-" : "", magnitude);
  }

  public static String gpr(int number, int channel) {
    return "T" + number + "." + CHANNELS.charAt(channel);
  }

  private static String relative(int number, int channel) {
    return "T(" + number + " + AR.x)." + CHANNELS.charAt(channel);
  }

  private static String channels(int mask) {
    StringBuilder text = new StringBuilder();
    for (int channel = 0; channel < 4; channel++) {
      text.append((mask >> channel & 1) != 0 ? CHANNELS.substring(channel, channel + 1) : "");
    }
    return text.toString();
  }
}
