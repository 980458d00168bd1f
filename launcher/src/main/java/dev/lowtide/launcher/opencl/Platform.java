package dev.lowtide.launcher.opencl;

import dev.lowtide.api.Device;
import dev.lowtide.api.Lowtide;
import java.util.function.LongSupplier;

/** The one platform, which has all that the driver keeps. */
final class Platform {
  static final String PROFILE = "FULL_PROFILE";
  static final String VENDOR = "Lowtide";

  private static final int ICD_SUFFIX = 0x0920;

  private enum Query {
    PROFILE,
    VERSION,
    NAME,
    VENDOR,
    EXTENSIONS
  }

  final DriverSettings settings;
  final Handles handles;
  final long handle;
  final Gpu gpu;
  final Findings findings;
  final Inspector inspector;
  final Scheduler scheduler;
  final Callbacks callbacks = new Callbacks();
  final Device memory = Device.open();
  private final long dispatchTable;

  Platform(DriverSettings settings, long dispatchTable) {
    this.settings = settings;
    this.dispatchTable = dispatchTable;
    handles = new Handles(dispatchTable);
    handle = handles.fresh();
    gpu = new Gpu(settings.target(), handles.fresh());
    findings = new Findings(settings);
    inspector = new Inspector(settings, findings);
    scheduler = new Scheduler(findings);
  }

  static String version() {
    return "OpenCL 1.2 Lowtide " + Lowtide.version();
  }

  /** A null platform means this one, as the specification allows. */
  static void require(Call call) {
    long given = call.word("platform");
    Status.INVALID_PLATFORM.unless(
        given == 0 || given == call.platform.handle, "platform is not a platform");
  }

  static void list(Call call) {
    listOne(call, "platforms", "num_platforms", () -> call.platform.handle);
  }

  /** Answers a call that lists handles, of which there is one. */
  static void listOne(Call call, String array, String count, LongSupplier only) {
    boolean wantsList = call.optional(array) != 0;
    Status.INVALID_VALUE.unless(
        !wantsList || call.count("num_entries") > 0, "num_entries is 0, but {} is not NULL", array);
    Status.INVALID_VALUE.unless(
        wantsList || call.optional(count) != 0, "{} and {} are both NULL", array, count);
    call.setInteger(count, 0);
    call.setWord(array, only.getAsLong());
    call.setInteger(count, 1);
  }

  static void info(Call call) {
    require(call);
    call.answer(
        Answer.text(
            call.integer("param_name") == ICD_SUFFIX
                ? "LOWTIDE"
                : switch (call.query(Query.class, 0x0900)) {
                  case PROFILE -> PROFILE;
                  case VERSION -> version();
                  case NAME, VENDOR -> VENDOR;
                  case EXTENSIONS -> "cl_khr_icd";
                }));
  }

  static long extension(Call call) {
    boolean isKnown =
        (!call.has("platform") || call.word("platform") == call.platform.handle)
            && call.string("funcname").equals("clIcdGetPlatformIDsKHR");
    return isKnown ? Host.word(call.platform.dispatchTable, 0) : 0;
  }
}
