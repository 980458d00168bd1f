package dev.lowtide.launcher.opencl;

import static java.util.Objects.requireNonNull;

import dev.lowtide.api.BadInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods that the shim calls. No exception leaves them. */
final class Driver {
  private static final List<ApiFunction> FUNCTIONS = Functions.bySlot();

  private static @Nullable Platform platform;

  private Driver() {}

  /** Reads the settings from the environment, and says whether there is a platform. */
  static boolean start(long dispatchTable) {
    try {
      platform = new Platform(DriverSettings.from(System.getenv()), dispatchTable);
      return true;
    } catch (BadInputException | IllegalArgumentException e) {
      System.err.println("lowtide: error: the OpenCL driver cannot start: " + e.getMessage());
      return false;
    }
  }

  /** Runs the function of a slot on an array of words, and returns what it does. */
  static long call(int slot, long arguments) {
    ApiFunction function = FUNCTIONS.get(slot);
    var call = new Call(requireNonNull(platform), function, arguments);
    int code;
    try {
      setErrorCode(call, 0);
      return function.body().applyAsLong(call);
    } catch (RuntimeException | Error e) {
      code = call.platform.findings.failure(function.name(), e).code;
    }
    setErrorCode(call, code);
    return function.returnsStatus() ? code : 0;
  }

  private static void setErrorCode(Call call, int code) {
    if (call.has(ApiFunction.ERRCODE) && Call.isAddress(call.word(ApiFunction.ERRCODE))) {
      call.setInteger(ApiFunction.ERRCODE, code);
    }
  }

  /** Runs when the process exits. Returns the code to exit with, in place of 0. */
  static int end() {
    Platform ending = requireNonNull(platform);
    ending.scheduler.drain();
    ending.callbacks.settle();
    int code = ending.findings.close();
    ending.inspector.summarize();
    return code;
  }
}
