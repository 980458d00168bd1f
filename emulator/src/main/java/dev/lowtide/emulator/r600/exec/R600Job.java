package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.emulator.KernelModel.Input;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.dispatch.Arguments;
import dev.lowtide.emulator.dispatch.Attachments;
import dev.lowtide.emulator.dispatch.Job;
import dev.lowtide.emulator.dispatch.LocalIds;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveMemory;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.memory.GlobalMemory;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.r600.decode.R600Function;
import dev.lowtide.emulator.r600.disasm.R600Text;
import dev.lowtide.emulator.tier.Routine;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One launch under the ABI of LLVM's {@code r600} target. */
final class R600Job implements Job {
  /** Constant buffers come in multiples of this many bytes. */
  private static final int CONSTANT_GRANULE = 256;

  private final R600Function kernel;
  private final Registers registers;
  private final Routine routine;
  private final List<String> hazards;
  private final boolean isShader;
  private final int localBytes;
  private final Mapping[] pages;
  private final Mapping text;
  private final Mapping parameters;
  private final Attachments attachments;

  /** The addresses of the constant buffers, and then the lines that the clauses lock. */
  private final int[] constants;

  R600Job(
      R600Function kernel,
      Registers registers,
      Routine routine,
      List<String> hazards,
      LaunchGrid grid,
      Arguments arguments,
      Mapping text,
      boolean isShader) {
    this.kernel = kernel;
    this.isShader = isShader;
    this.registers = registers;
    this.routine = routine;
    this.hazards = hazards;
    this.text = text;
    localBytes = arguments.localBytes();
    attachments = arguments.attachments();
    byte[] block = arguments.block();
    ByteBuffer buffer =
        ByteBuffer.allocate(Math.ceilDiv(36 + block.length, CONSTANT_GRANULE) * CONSTANT_GRANULE)
            .order(ByteOrder.LITTLE_ENDIAN);
    for (LaunchGrid.Xyz sizes : List.of(grid.groups(), grid.global(), grid.local())) {
      buffer.putInt(sizes.x()).putInt(sizes.y()).putInt(sizes.z());
    }
    parameters = Mapping.of("the kernel's parameters", 0, buffer.put(block).array(), false);
    Map<Integer, byte[]> buffers = new TreeMap<>(attachments.constantBuffers());
    if (kernel.stage() == R600Function.Stage.LS && !isShader) {
      byte[] given = buffers.getOrDefault(0, new byte[0]);
      byte[] first = Arrays.copyOf(given, Math.max(given.length, buffer.position()));
      System.arraycopy(buffer.array(), 0, first, 0, buffer.position());
      buffers.put(0, first);
    }
    constants = constants(buffers, registers, arguments.memory());
    pages = arguments.memory().table();
  }

  /** The cache gives zeros past the end of a buffer. */
  private static int[] constants(
      Map<Integer, byte[]> buffers, Registers registers, GlobalMemory memory) {
    int addresses = Registers.FIRST_CONSTANT - Registers.CONSTANT_BUFFERS.number();
    int lineBytes = 4 * Registers.Line.DWORDS;
    ByteBuffer scalars =
        ByteBuffer.allocate(4 * addresses + lineBytes * registers.lines().size())
            .order(ByteOrder.LITTLE_ENDIAN);
    buffers.forEach(
        (number, bytes) ->
            scalars.putInt(
                4 * number, (int) memory.map("constant buffer " + number, bytes, false).base()));
    int at = 4 * addresses;
    for (Registers.Line line : registers.lines()) {
      byte[] bytes = buffers.getOrDefault(line.buffer(), new byte[0]);
      int start = Math.min(lineBytes * line.number(), bytes.length);
      scalars.put(at, bytes, start, Math.min(lineBytes, bytes.length - start));
      at += lineBytes;
    }
    int[] dwords = new int[at / 4];
    scalars.asIntBuffer().get(dwords);
    return dwords;
  }

  @Override
  public Shape shape() {
    return new Shape(registers.file(kernel), localBytes, 0, registers.gprRows());
  }

  @Override
  public WaveMemory memory(int wave, Mapping local) {
    Mapping scratch = Mapping.allocate("the wave's scratch memory", 0, scratchBytes());
    // A lane's place in the return buffer is (SE_ID * 256 + HW_WAVE_ID) * 64 + its number.
    int share = 4 * Wave.LANES;
    Mapping returns =
        Mapping.allocate(
            "the wave's part of the return buffer",
            (Registers.ENGINE_ID * 256L + wave) * share,
            share);
    return new WaveMemory(pages, local, scratch, parameters, text, returns);
  }

  @Override
  public void start(Wave wave, LaunchGrid.Xyz group, LocalIds ids) {
    System.arraycopy(
        constants, 0, wave.scalars, Registers.CONSTANT_BUFFERS.number(), constants.length);
    wave.scalars[Registers.UNFINISHED_WRITES.number()] = 0;
    wave.scalars[Registers.WAVE_ID.number()] = wave.index;
    for (int dimension = 0; dimension < 3 && !isShader; dimension++) {
      ids.copy(dimension, wave, dimension);
      wave.fill(4 + dimension, group.get(dimension), Pattern.UNIFORM);
    }
    int row = 0;
    for (Attachment.Input input : attachments.inputs()) {
      // llc declares no GPRs for the last inputs if they are unused.
      int size = Math.clamp(registers.gprRows() - row, 0, input.fields().size());
      attachments.feed(
          new Attachment.Input(input.bytes(), input.stride(), input.fields().subList(0, size)),
          wave,
          group,
          row);
      row += size;
    }
    attachments.connect(wave, group);
    wave.fill(registers.predicate().number(), 0, Pattern.UNIFORM);
  }

  /** What {@link #start} gives a kernel's wave, in any launch. */
  KernelModel model(List<KernelModel.Section> sections) {
    Map<Expression, Expression> start = new HashMap<>();
    for (Registers.Line line : registers.lines()) {
      for (int place = 0; line.buffer() == 0 && place < Registers.Line.DWORDS; place++) {
        int dword = Registers.Line.DWORDS * line.number() + place;
        start.put(
            registers.constant(0, dword / 4, dword % 4), Input.of(Input.Kind.PARAMETER, dword));
      }
    }
    for (int dimension = 0; dimension < 3; dimension++) {
      start.put(Expression.row(dimension), Input.of(Input.Kind.LOCAL_ID, dimension));
      start.put(Expression.row(4 + dimension), Input.of(Input.Kind.GROUP_ID, dimension));
    }
    List.of(Registers.UNFINISHED_WRITES, registers.predicate(), Mode.BITS)
        .forEach(register -> start.put(register, Expression.ZERO));
    var scratch = new KernelModel.Scratch(0, scratchBytes(), MemoryTranslator.SCRATCH_ELEMENT);
    return new KernelModel(
        routine.code(), address -> routineAt(address).code(), start, sections, scratch, 0, hazards);
  }

  private int scratchBytes() {
    return Math.ceilDiv(kernel.scratchDwords(), 4) * MemoryTranslator.SCRATCH_ELEMENT * Wave.LANES;
  }

  @Override
  public Optional<Map<Expression, Integer>> groupIds() {
    return isShader || attachments.isPerItem()
        ? Optional.empty()
        : Optional.of(Map.of(Expression.row(4), 0, Expression.row(5), 1, Expression.row(6), 2));
  }

  @Override
  public List<String> hazards() {
    return hazards;
  }

  @Override
  public Routine entry() {
    return routine;
  }

  @Override
  public Routine routineAt(long address) {
    throw new IllegalStateException("R600 has no indirect jumps");
  }

  @Override
  public Optional<String> name(Expression register) {
    int number = register.number();
    if (register.is(Operator.SCALAR)) {
      return Wave.EXEC.operands().contains(register)
          ? Optional.of(register.equals(Wave.EXEC.low()) ? "exec_lo" : "exec_hi")
          : Optional.empty();
    }
    if (number < registers.gprRows()) {
      return Optional.of(R600Text.gpr(number / 4, number % 4));
    }
    return register.equals(registers.predicate())
        ? Optional.of("Pred")
        : register.equals(registers.index()) ? Optional.of("AR.x") : Optional.empty();
  }
}
