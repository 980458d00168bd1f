package dev.lowtide.backend.r600.emit;

import dev.lowtide.backend.common.AssemblyText;
import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.Task;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes programs as llc does. No assembler reads this text. */
public final class ProgramPrinter {
  private static final String CHANNELS = "XYZW";
  private static final List<String> SWIZZLES =
      List.of(
          "",
          "BS:VEC_021/SCL_122",
          "BS:VEC_120/SCL_212",
          "BS:VEC_102/SCL_221",
          "BS:VEC_201",
          "BS:VEC_210");
  private static final List<String> INLINE = List.of("0.0", "1.0", "1", "-1", "0.5");

  private final StringBuilder text = new StringBuilder();

  private BiConsumer<Word, Integer> beforeWord = (_, _) -> {};

  private int nextStart;

  private ProgramPrinter() {}

  public static String print(List<KernelWords> programs) {
    ProgramPrinter printer = new ProgramPrinter();
    programs.forEach(printer::print);
    return printer.text.toString();
  }

  /** As {@link MachineCode#origins} has them, given each word's node. */
  public static List<MachineCode.Placed> placed(
      List<KernelWords> programs, ToIntFunction<Word> nodes) {
    ProgramPrinter printer = new ProgramPrinter();
    List<MachineCode.Placed> origins = new ArrayList<>();
    printer.beforeWord =
        (word, address) ->
            origins.add(
                new MachineCode.Placed(
                    printer.text.length(), Long.BYTES * address, nodes.applyAsInt(word)));
    programs.forEach(printer::print);
    return origins;
  }

  private void print(KernelWords program) {
    String name = AssemblyText.symbol(program.name());
    int start = nextStart;
    nextStart = program.endFrom(start);
    String tables = ".text+" + program.tablesFrom(start);
    line(".section\t.AMDGPU.config,\"\",@progbits");
    program.configuration().forEach(dword -> line(".long\t" + dword));
    List.of(".text", ".globl\t" + name, ".p2align\t8", ".type\t" + name + ",@function")
        .forEach(this::line);
    text.append(name).append(":\n");
    Map<Integer, String> headings = new HashMap<>();
    int address = 0;
    for (Word word : program.words()) {
      if (word instanceof Word.AluClause clause) {
        headings.put(clause.address(), "ALU");
      } else if (word instanceof Word.Flow flow && flow.kind() == Word.FlowKind.TEX) {
        headings.put(flow.address(), "Fetch");
      }
      if (headings.containsKey(address)) {
        line(headings.get(address) + " clause starting at " + address + ":");
      }
      beforeWord.accept(word, address);
      line(word(word, tables).stripTrailing());
      address += word instanceof Word.Read ? 2 : 1;
    }
    line(".size\t" + name + ", " + 8 * address);
    if (!program.constants().isEmpty()) {
      text.append(AssemblyText.data(AssemblyText.constantsOf(program.name()), program.constants()));
    }
  }

  private void line(String content) {
    text.append('\t').append(content).append('\n');
  }

  private static String word(Word word, String tables) {
    return switch (word) {
      case Word.AluClause clause ->
          clause.kind()
              + " "
              + (clause.words() - 1)
              + ", @"
              + clause.address()
              + ", KC0["
              + window(clause, 0)
              + "], KC1["
              + window(clause, 1)
              + "]";
      case Word.Flow(var kind, int address, int count) ->
          kind
              + switch (kind) {
                case PAD, CF_END, HALT, CALL_FS -> "";
                case WAIT_ACK -> " " + address;
                case TEX -> " " + count + " @" + address;
                case JUMP, PUSH, ELSE, POP -> " @" + address + " POP:" + count;
                default -> " @" + address;
              };
      case Word.Export export -> export(export);
      case Word.Output output ->
          "EXPORT T"
              + output.gpr()
              + "."
              + output.selectors().stream()
                  .map(selector -> "XYZW01?_".substring(selector, selector + 1))
                  .collect(Collectors.joining());
      case Word.Read read -> "  " + read(read);
      case Word.Slot slot -> "  " + slot(slot);
      case Word.Literals(Integer first, Integer second) ->
          literal(first, tables) + ", " + literal(second, tables);
    };
  }

  private static String window(Word.AluClause clause, int set) {
    int line = clause.windows().get(set);
    int first = line % Input.Cached.LINES_IN_BUFFER * 16;
    return line < 0
        ? ""
        : "CB" + line / Input.Cached.LINES_IN_BUFFER + ":" + first + "-" + (first + 32);
  }

  private static String export(Word.Export export) {
    String data = " T" + export.gpr();
    String channels =
        IntStream.range(0, 4)
            .filter(channel -> (export.mask() >> channel & 1) != 0)
            .mapToObj(ProgramPrinter::channel)
            .collect(Collectors.joining("", ".", ""));
    String index = register(export.indexGpr(), 0);
    String ack = export.acknowledged() ? "_ACK" : "";
    return switch (export.op()) {
      case SCRATCH ->
          export.indexGpr() < 0
              ? "MEM_SCRATCH WRITE_ACK" + data + channels + ", " + export.element()
              : "MEM_SCRATCH WRITE_IND_ACK"
                  + data
                  + channels
                  + ", "
                  + export.element()
                  + " + "
                  + index;
      case STORE_RAW ->
          "MEM_RAT_CACHELESS STORE_RAW"
              + ack
              + data
              + channels
              + ", "
              + index
              + (export.endsProgram() ? ", 1" : ", 0");
      case MSKOR -> "MEM_RAT MSKOR" + ack + data + ".XW, " + index;
      default ->
          "MEM_RAT ATOMIC_"
              + export.op()
              + (export.acknowledged() && export.returns() ? "_RTN" : ack)
              + data
              + ", "
              + index;
    };
  }

  private static String read(Word.Read read) {
    String selectors =
        read.selectors().stream()
            .map(component -> component < 4 ? channel(component) : "_")
            .collect(Collectors.joining());
    String result = "T" + read.gpr() + "." + selectors.replaceFirst("_+$", "");
    String index = read.index() < 0 ? "" : register(read.index() / 4, read.index() % 4);
    if (read.buffer() == Task.Fetch.SCRATCH) {
      return "READ_SCRATCH "
          + result
          + ", "
          + read.offset()
          + (index.isEmpty() ? "" : " + " + index);
    }
    if (read.buffer() >= Task.Fetch.CONSTANTS) {
      return "VTX_READ_eg T" + read.gpr() + ", " + index + ", 0";
    }
    return "VTX_READ_"
        + 8 * read.bytes()
        + (read.signed() ? "_SIGNED " : " ")
        + result
        + ", "
        + index
        + ", "
        + read.offset()
        + ", #"
        + read.buffer();
  }

  private static String slot(Word.Slot slot) {
    AluOp op = slot.op();
    String last = slot.last() ? "*" : " ";
    String sources =
        slot.sources().stream().map(source -> source(source) + ", ").collect(Collectors.joining());
    if (op.isLds()) {
      String queue = op.fillsQueue() ? "OQAP, " : "";
      return op
          + (op.sources() == 3
              ? last + " " + sources
              : " "
                  + last
                  + " "
                  + queue
                  + (op.sources() == 1 ? sources.replace(",", "") : sources));
    }
    return op.sources() == 0
        ? op.name()
        : op
            + " "
            + last
            + " "
            + destination(slot)
            + ", "
            + sources
            + (op.sources() == 3 ? "" : " ")
            + SWIZZLES.get(slot.swizzle());
  }

  private static String destination(Word.Slot slot) {
    Word.Destination to = slot.destination();
    if (!to.writes()) {
      return (to.setsExecMask() ? "ExecMask,PredicateBit" : "AR.x") + " (MASKED)";
    }
    return to.relative() ? indexed(to.gpr()) : register(to.gpr(), to.channel());
  }

  private static String source(Word.Source source) {
    String bar = source.absolute() ? "|" : "";
    return (source.negated() ? "-" : "") + bar + plainSource(source) + bar;
  }

  private static String plainSource(Word.Source source) {
    int selector = source.selector();
    String channel = channel(source.channel());
    if (selector < Word.Source.KCACHE) {
      return source.relative() ? indexed(selector) : register(selector, source.channel());
    }
    if (selector < Word.Source.KCACHE + 64) {
      return "KC" + (selector - Word.Source.KCACHE) / 32 + "[" + selector % 32 + "]." + channel;
    }
    return switch (selector) {
      case Word.Source.LITERAL -> "literal." + channel.toLowerCase(Locale.ROOT);
      case Word.Source.PV -> "PV." + channel;
      case Word.Source.PS -> "PS";
      default ->
          Arrays.stream(Input.Special.values())
              .filter(special -> special.selector() == selector)
              .map(Enum::name)
              .findFirst()
              .orElseGet(() -> INLINE.get(selector - Word.Source.LITERAL + INLINE.size()));
    };
  }

  /**
   * As an integer, and as the float that C's {@code %e} prints, which rounds the exact value to
   * even.
   */
  private static String literal(@Nullable Integer bits, String tables) {
    if (bits == null) {
      return "@" + tables;
    }
    float size = Math.abs(Float.intBitsToFloat(bits));
    String digits =
        Float.isFinite(size)
            ? String.format(Locale.ROOT, "%e", new BigDecimal(size).round(MathContext.DECIMAL32))
            : "INF";
    return bits + "(" + (Float.isNaN(size) ? "nan" : bits < 0 ? "-" + digits : digits) + ")";
  }

  private static String register(int gpr, int channel) {
    return "T" + gpr + "." + channel(channel);
  }

  private static String indexed(int gpr) {
    return "T(" + gpr + " + AR.x).X+";
  }

  private static String channel(int channel) {
    return CHANNELS.substring(channel, channel + 1);
  }
}
