package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.emulator.KernelModel.Input;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.dispatch.Arguments;
import dev.lowtide.emulator.dispatch.Job;
import dev.lowtide.emulator.dispatch.LocalIds;
import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveMemory;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.memory.GlobalMemory;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.KernelHeader.UserRegister;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.decode.SiShader;
import dev.lowtide.emulator.si.disasm.InstructionText;
import dev.lowtide.emulator.tier.Routine;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One launch under the ABI of {@code amdgcn-mesa-mesa3d}. */
final class SiJob implements Job {
  /** The most that the hardware's wave size field can give each lane. */
  private static final int MAX_PRIVATE_BYTES = 8191 * 1024 / Wave.LANES;

  /** The room for calls whose depth the compiler could not bound. */
  private static final int DYNAMIC_STACK_BYTES = 16 * 1024;

  /**
   * Every wave has scratch of its own at one address. Its offset is not zero, so that code cannot
   * forget to add it.
   */
  private static final int SCRATCH_OFFSET = 1 << 24;

  private final KernelHeader header;
  private final Arguments arguments;
  private final LongFunction<SiTranslator.Translation> routines;
  private final Set<String> hazards = new ConcurrentSkipListSet<>();
  private final Routine entry;
  private final int scratchBytes;
  private final long scratchAddress;
  private final int[] userSgprs;
  private final @Nullable ShaderStart shaderStart;

  SiJob(
      KernelHeader header,
      @Nullable SiShader shader,
      LaunchGrid grid,
      Arguments arguments,
      long entry,
      LongFunction<SiTranslator.Translation> routines) {
    this.header = header;
    this.arguments = arguments;
    this.routines = routines;
    this.entry = routineAt(entry);
    if (shader == null) {
      Hazards.of(header, grid).ifPresent(hazards::add);
    }
    if (header.privateBytes() > MAX_PRIVATE_BYTES) {
      throw new BadObjectException(
          "the kernel needs "
              + header.privateBytes()
              + " bytes of scratch for a work-item, and SI has "
              + MAX_PRIVATE_BYTES);
    }
    int elementSize = 2 << header.privateElementSizeCode();
    int privateBytes =
        Math.ceilDiv(
                header.privateBytes() + (header.hasDynamicStack() ? DYNAMIC_STACK_BYTES : 0),
                elementSize)
            * elementSize;
    scratchBytes = privateBytes * Wave.LANES;
    GlobalMemory memory = arguments.memory();
    byte[] block = arguments.block();
    long kernarg =
        memory
            .map(
                "the kernel's arguments",
                Arrays.copyOf(
                    block, Math.ceilDiv(Math.max(block.length, header.argumentBytes()), 64) * 64),
                false)
            .base();
    long packet =
        memory
            .map(
                "the dispatch packet",
                dispatchPacket(grid, privateBytes, entry - header.entry(), kernarg),
                false)
            .base();
    long queue = memory.map("the queue", new byte[256], false).base();
    scratchAddress = memory.reserve(scratchBytes);
    long descriptor = Descriptor.scratchLow(scratchAddress - SCRATCH_OFFSET);
    shaderStart = shader == null ? null : new ShaderStart(shader, header, arguments, descriptor);

    ByteBuffer user = ByteBuffer.allocate(4 * header.userSgprs()).order(ByteOrder.LITTLE_ENDIAN);
    for (UserRegister register : UserRegister.values()) {
      if (header.enables(register)) {
        switch (register) {
          case SCRATCH_DESCRIPTOR ->
              user.putLong(descriptor)
                  .putLong(Descriptor.scratchHigh(header.privateElementSizeCode()));
          case DISPATCH_POINTER -> user.putLong(packet);
          case QUEUE_POINTER -> user.putLong(queue);
          case ARGUMENT_POINTER -> user.putLong(kernarg);
          case DISPATCH_ID -> user.putLong(0);
          case FLAT_SCRATCH -> user.putInt(0).putInt(privateBytes);
          case PRIVATE_SIZE -> user.putInt(privateBytes);
          case GROUP_COUNT_X -> user.putInt(grid.groups().x());
          case GROUP_COUNT_Y -> user.putInt(grid.groups().y());
          case GROUP_COUNT_Z -> user.putInt(grid.groups().z());
        }
      }
    }
    userSgprs = new int[header.userSgprs()];
    user.rewind().asIntBuffer().get(userSgprs);
  }

  /** An {@code hsa_kernel_dispatch_packet_t}. */
  private byte[] dispatchPacket(LaunchGrid grid, int privateBytes, long kernel, long kernarg) {
    ByteBuffer packet = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);
    packet.putShort((short) 2).putShort((short) grid.dimensions());
    packet
        .putShort((short) grid.local().x())
        .putShort((short) grid.local().y())
        .putShort((short) grid.local().z())
        .putShort((short) 0);
    packet.putInt(grid.global().x()).putInt(grid.global().y()).putInt(grid.global().z());
    packet.putInt(privateBytes).putInt(arguments.localBytes()).putLong(kernel).putLong(kernarg);
    return packet.array();
  }

  @Override
  public Shape shape() {
    RegisterFile file = Context.file(header);
    return new Shape(file, arguments.localBytes(), file.scalars(), file.rows());
  }

  @Override
  public WaveMemory memory(int wave, Mapping local) {
    Mapping scratch = Mapping.allocate("the wave's scratch memory", scratchAddress, scratchBytes);
    return new WaveMemory(
        arguments.memory().tableWith(scratch),
        local,
        scratch,
        Mapping.NOTHING,
        Mapping.NOTHING,
        Mapping.NOTHING);
  }

  @Override
  public void start(Wave wave, LaunchGrid.Xyz group, LocalIds ids) {
    int[] scalars = wave.scalars;
    System.arraycopy(userSgprs, 0, scalars, 0, userSgprs.length);
    int next = userSgprs.length;
    for (int dimension = 0; dimension < 3; dimension++) {
      if (header.enablesGroupId(dimension)) {
        scalars[next++] = group.get(dimension);
      }
    }
    if (header.enablesGroupInfo()) {
      scalars[next++] = (wave.index == 0 ? 1 << 31 : 0) | wave.index << 6 | ids.waves();
    }
    if (header.enablesScratchOffset()) {
      scalars[next] = SCRATCH_OFFSET;
    }
    // Junk in M0 would usually pass for a limit that someone had set.
    scalars[Location.M0] = 0;
    scalars[Context.SCC.number()] &= 1;
    for (int dimension = 0; shaderStart == null && dimension < header.idDimensions(); dimension++) {
      ids.copy(dimension, wave, dimension);
    }
    if (shaderStart != null) {
      shaderStart.start(wave, group, SCRATCH_OFFSET);
    }
    arguments.attachments().connect(wave, group);
    scalars[Mode.BITS.number()] |= header.mode();
  }

  /** What {@link #start} gives a kernel's wave, in any launch. */
  KernelModel model(List<KernelModel.Section> sections) {
    Map<Expression, Expression> start = new HashMap<>();
    int next = 0;
    for (UserRegister register : UserRegister.values()) {
      for (int part = 0; header.enables(register) && part < register.dwords; part++, next++) {
        Expression value =
            switch (register) {
              case SCRATCH_DESCRIPTOR, FLAT_SCRATCH, PRIVATE_SIZE -> Expression.of(userSgprs[next]);
              case DISPATCH_POINTER -> Input.of(Input.Kind.DISPATCH_POINTER, part);
              case ARGUMENT_POINTER -> Input.of(Input.Kind.ARGUMENT_POINTER, part);
              case GROUP_COUNT_X -> Input.of(Input.Kind.GROUP_COUNT, 0);
              case GROUP_COUNT_Y -> Input.of(Input.Kind.GROUP_COUNT, 1);
              case GROUP_COUNT_Z -> Input.of(Input.Kind.GROUP_COUNT, 2);
              case QUEUE_POINTER, DISPATCH_ID -> null;
            };
        if (value != null) {
          start.put(Expression.scalar(next), value);
        }
      }
    }
    groupIds().orElseThrow().forEach((id, d) -> start.put(id, Input.of(Input.Kind.GROUP_ID, d)));
    next = userSgprs.length + groupIds().orElseThrow().size() + (header.enablesGroupInfo() ? 1 : 0);
    if (header.enablesScratchOffset()) {
      start.put(Expression.scalar(next), Expression.of(SCRATCH_OFFSET));
    }
    for (int dimension = 0; dimension < header.idDimensions(); dimension++) {
      start.put(Expression.row(dimension), Input.of(Input.Kind.LOCAL_ID, dimension));
    }
    start.put(Mode.BITS, Expression.of(header.mode()));
    var scratch =
        new KernelModel.Scratch(scratchAddress, scratchBytes, 2 << header.privateElementSizeCode());
    return new KernelModel(
        entry.code(),
        address -> routineAt(address).code(),
        start,
        sections,
        scratch,
        header.argumentBytes(),
        hazards);
  }

  @Override
  public Optional<Map<Expression, Integer>> groupIds() {
    Map<Expression, Integer> ids = new HashMap<>();
    for (int dimension = 0; dimension < 3; dimension++) {
      if (header.enablesGroupId(dimension)) {
        ids.put(Expression.scalar(userSgprs.length + ids.size()), dimension);
      }
    }
    return shaderStart == null && !arguments.attachments().isPerItem()
        ? Optional.of(ids)
        : Optional.empty();
  }

  @Override
  public Routine entry() {
    return entry;
  }

  @Override
  public Routine routineAt(long address) {
    SiTranslator.Translation translation = routines.apply(address);
    hazards.addAll(translation.hazards());
    return translation.routine();
  }

  @Override
  public Set<String> hazards() {
    return hazards;
  }

  @Override
  public Optional<String> name(Expression register) {
    if (register.is(Operator.ROW)) {
      return Optional.of("v" + register.number());
    }
    if (register.number() < Location.ZERO) {
      return Optional.of(InstructionText.registers(register.number(), 1));
    }
    return register.equals(Context.SCC) ? Optional.of("scc") : Optional.empty();
  }
}
