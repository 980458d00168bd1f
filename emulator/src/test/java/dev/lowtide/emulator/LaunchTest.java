package dev.lowtide.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.r600.R600BehaviourTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** Loading and launching, on SI code from llvm-mc. */
class LaunchTest {
  /** out[local id] = v5, which nothing has set. */
  private static final byte[] STORES_UNSET_REGISTER =
      TestObjects.si(
          0xc0420100, // s_load_dwordx2 s[4:5], s[0:1], 0x0
          0xbe860480, // s_mov_b64 s[6:7], 0
          0x34000082, // v_lshlrev_b32 v0, 2, v0
          0x7e020280, // v_mov_b32 v1, 0
          0xbf8c007f, // s_waitcnt lgkmcnt(0)
          0xe0708000,
          0x80010500, // buffer_store_dword v5, v[0:1], s[4:7], 0 addr64
          0xbf810000); // s_endpgm

  private static final byte[] ENDLESS = TestObjects.si(0xbf82ffff); // s_branch to itself
  private static final LaunchOptions STRICT = LaunchOptions.of(2, 1000, false);

  private static LaunchResult launch(
      byte[] object, int items, byte[] buffer, LaunchOptions options) {
    return GpuObject.load(object)
        .launch(
            "k", LaunchGrid.linear(items, 64), List.of(new KernelArgument.Buffer(buffer)), options);
  }

  @Test
  void countsEachWavesInstructions() {
    assertEquals(10 * 7, launch(STORES_UNSET_REGISTER, 640, new byte[256], STRICT).instructions());
  }

  @Test
  void aFaultNamesKernelWorkItemBufferOffsetAndInstruction() {
    GpuFault fault =
        assertThrows(
            GpuFault.class, () -> launch(STORES_UNSET_REGISTER, 6400, new byte[40], STRICT));
    assertEquals(GpuFault.Kind.OUT_OF_BOUNDS, fault.kind());
    assertEquals(
        "kernel k, work-item (10, 0, 0): out-of-bounds write of 4 bytes at offset 40 of the buffer of argument 0, which has 40 bytes,"
            + " at 0x0114: buffer_store_dword v5, v[0:1], s[4:7], 0 addr64",
        fault.getMessage());
  }

  @Test
  void aLenientLaunchDropsTheAccessAndWarnsOnce() {
    byte[] buffer = new byte[40];
    Arrays.fill(buffer, (byte) 1);
    assertEquals(
        1,
        launch(STORES_UNSET_REGISTER, 640, buffer, LaunchOptions.of(2, 1000, true))
            .warnings()
            .size());
    assertArrayEquals(new byte[40], buffer);
  }

  @Test
  void junkFollowsItsSeed() {
    List<String> contents =
        LongStream.of(0, 1, 1, 2)
            .mapToObj(
                seed -> {
                  byte[] buffer = new byte[256];
                  launch(STORES_UNSET_REGISTER, 64, buffer, STRICT.withJunk(seed));
                  return HexFormat.of().formatHex(buffer);
                })
            .toList();
    assertEquals("0".repeat(512), contents.get(0));
    assertEquals(contents.get(1), contents.get(2));
    assertEquals(3, Set.copyOf(contents).size());
  }

  @Test
  void aTraceShowsWhatEachInstructionChanges() {
    List<String> lines = new ArrayList<>();
    launch(
        STORES_UNSET_REGISTER,
        192,
        new byte[256],
        STRICT.withTrace(new LaunchOptions.Trace(1, lines::add)));
    assertEquals(7, lines.size());
    assertTrue(
        lines.get(2).startsWith("0x0108: v_lshlrev_b32_e32 v0, 2, v0  ; v0 = [0 4 8 0xc 0x10 "),
        lines.get(2));
    assertEquals("0x011c: s_endpgm", lines.get(6));
  }

  @Test
  void aProfileCountsInstructionsLanesAndBytes() {
    LaunchResult.Profile profile =
        GpuObject.load(STORES_UNSET_REGISTER)
            .launch(
                "k",
                LaunchGrid.linear(48, 16),
                List.of(new KernelArgument.Buffer(new byte[64])),
                STRICT.withProfile())
            .profile();
    assertEquals(3, profile.mix().get("v_mov_b32"));
    assertEquals(0.25, profile.laneUse());
    assertEquals(Map.of("global written", 192L, "scalar read", 24L), profile.traffic());
  }

  @Test
  void theStepLimitStopsAnEndlessKernel() {
    assertEquals(
        GpuFault.Kind.STEP_LIMIT,
        assertThrows(GpuFault.class, () -> launch(ENDLESS, 640, new byte[0], STRICT)).kind());
  }

  @Test
  void anInterruptStopsAnEndlessKernel() {
    Thread caller = Thread.currentThread();
    LaunchOptions endless =
        LaunchOptions.of(2, Long.MAX_VALUE, false)
            .withTrace(new LaunchOptions.Trace(0, _ -> caller.interrupt()));
    GpuFault fault = assertThrows(GpuFault.class, () -> launch(ENDLESS, 640, new byte[0], endless));
    assertTrue(Thread.interrupted());
    assertEquals(GpuFault.Kind.INTERRUPTED, fault.kind());
  }

  @Test
  void everyTruncationIsRefused() {
    for (int length = 0; length < STORES_UNSET_REGISTER.length; length++) {
      byte[] part = Arrays.copyOf(STORES_UNSET_REGISTER, length);
      assertThrows(BadObjectException.class, () -> GpuObject.load(part));
    }
  }

  @Property(seed = "1", tries = 1500)
  void corruptionNeverEscapesAsAnotherError(
      @ForAll boolean isSi,
      @ForAll @Size(min = 1, max = 4) List<@IntRange(max = 1 << 20) Integer> seeds) {
    byte[] object =
        isSi ? STORES_UNSET_REGISTER.clone() : R600BehaviourTest.branchesInALoop().object();
    Random random = new Random(seeds.hashCode());
    for (int i = 0; i < seeds.size(); i++) {
      // Half of the changes go to the code, which lies near the end.
      int place =
          random.nextBoolean()
              ? random.nextInt(object.length)
              : object.length - 33 - random.nextInt(isSi ? 32 : 240);
      object[place] ^= (byte) (random.nextBoolean() ? 1 << random.nextInt(8) : random.nextInt());
    }
    for (Runnable use :
        List.<Runnable>of(
            () -> GpuObject.load(object).disassemble(),
            () -> launch(object, 64, new byte[256], LaunchOptions.of(1, 1000, false)))) {
      try {
        use.run();
      } catch (BadObjectException | GpuFault e) {
        assertFalse(e.getMessage().isBlank());
      }
    }
  }
}
